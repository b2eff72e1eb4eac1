#pragma once

#include <cstdint>
#include <vector>

#include "ir/code.h"
#include "machine/routine.h"
#include "model/objects.h"
#include "model/step.h"
#include "model/value.h"
#include "support/rc.h"

namespace everypath {

/// How far a loop or a recursion has come. Only rounds in which the path forked count.
struct Rounds {
  std::uint32_t counted = 0;
  std::uint32_t forks_before = 0;  // the path's forks when the current round began
};

struct LoopProgress {
  Rounds rounds;
  bool has_begun = false;    // whether a round has begun since the loop was entered
  bool is_abstract = false;  // one arbitrary round stands for all, so no bound applies
  /// What a `Verifier` keeps about this entry to the loop.
  Rc<const Counted> memo;
};

/// One activation of a routine. States share the frames below their top one.
struct Frame final : Counted {
  /// What becomes of the value that the frame returns.
  enum class Purpose : std::uint8_t {
    kCall,        // it is the result of the caller's instruction
    kInitialize,  // `subject` is, the new instance
    kGenerate,    // the generator `subject` ends, and `at_end` is the result
    kImport,      // the caller's instruction runs again, and finds the module named `subject`
  };

  Frame(const Routine& running, Value its_module);

  [[nodiscard]] const ir::Code& code() const { return *routine->code; }
  [[nodiscard]] const ir::Instruction& instruction() const { return code().instructions[at]; }
  [[nodiscard]] const ir::Site& site() const { return code().sites[at]; }
  void for_each_value(ValueVisitor visit) const;
  /// Sets its depths for a place on top of `below`, which may be null.
  void stand_on(const Frame* below) {
    depth = (below ? below->depth : 0) + (routine->is_model() ? 0 : 1);
    full_depth = (below ? below->full_depth : 0) + 1;
  }

  const Routine* routine;
  Value module;
  ir::Address at = 0;  // in a caller, the instruction that waits for a result
  std::vector<Value> registers;
  std::vector<LoopProgress> loops;

  Rc<Frame> caller;
  Purpose purpose = Purpose::kCall;
  Value subject;
  Value at_end;
  bool is_new = true;            // the checks on entry are still to come
  std::uint32_t depth = 0;       // frames that CPython has too, down to the bottom
  std::uint32_t full_depth = 0;  // with those of the prelude
  Rounds recursion;
  std::uint64_t serial = 0;  // tells it from the other activations of its routine on this path
};

/// A frame for a call, with all its registers unbound.
Rc<Frame> make_frame(const Routine& routine, const Value& module);
/// Lets `make_frame` use the frame of a plain call again, unless something else still holds it.
void recycle(Rc<Frame> frame);

/// The frame of a generator that is not running.
struct SuspendedFrame final : Suspension {
  explicit SuspendedFrame(Rc<Frame> paused) : frame(std::move(paused)) {}
  void for_each_value(ValueVisitor visit) const override { frame->for_each_value(visit); }

  Rc<Frame> frame;
};

/// Null for a generator that holds none, such as a running one.
inline const Frame* suspended_frame(const Generator& generator) {
  if (!generator.suspension) return nullptr;
  return static_cast<const SuspendedFrame&>(*generator.suspension).frame.get();
}

/// What a variable holds, through its cell if it has one. It may be unbound or opaque.
Value value_of(Step& step, const Frame& frame, const ir::Variable& variable);

}  // namespace everypath
