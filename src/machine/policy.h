#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "ir/code.h"
#include "model/step.h"
#include "model/value.h"
#include "solver/answer.h"
#include "solver/path.h"
#include "term/term.h"

namespace everypath {

class Machine;
class SymbolicType;

/// Watches a run, and changes nothing but `State::cursor`.
class Observer {
 public:
  virtual ~Observer() = default;

  /// The top frame, which the user wrote, is about to run a statement.
  virtual void before_statement(Machine& /*machine*/) {}
  /// The program has a branch here that no input takes: the one where `condition` holds.
  virtual void on_infeasible(Machine& /*machine*/, const Bool& /*condition*/) {}
  /// The top frame, which the user wrote, leaves a conditional jump by one side or the other.
  virtual void on_jump(Machine& /*machine*/, bool /*is_taken*/) {}
  /// The top frame is about to compare, look up or call. Only under `Policy::traces_operations`.
  virtual void before_operation(Machine& /*machine*/) {}
  virtual void on_output(Machine& /*machine*/, const Value& /*text*/) {}
};

/// Gives contracts and invariants their meaning. Each call is like an instruction: it decides
/// first and writes last, and is repeated on the states that split off.
class Verifier {
 public:
  virtual ~Verifier() = default;

  /// The top frame holds a function's arguments and has not begun. A value stands for the call.
  virtual std::optional<Value> on_entry(Machine& machine) = 0;
  /// A round of the top frame's loop with this index is about to begin.
  virtual void on_loop_head(Machine& machine, std::size_t loop) = 0;
  /// Whether it must see each precondition and invariant, so that no formula may hide one.
  [[nodiscard]] virtual bool checks_clauses() const { return true; }
};

/// Leads a run along the path of one concrete input.
class Guide {
 public:
  virtual ~Guide() = default;

  /// The input, changed as little as it takes to satisfy `path`. Null if the solver finds none.
  virtual const Model* input_on(const Path& path) = 0;
};

/// Where paths are cut.
struct Bounds {
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::uint32_t unroll = kNone;
  std::uint32_t prelude_unroll = kNone;  // also bounds the values that `enumerate` tries
  std::uint32_t forks = kNone;
  std::uint64_t steps = UINT64_MAX;
};

/// Gives a concrete run the value for the program's choice of that number and type, or unbound
/// for the `usual` one.
struct GivenChoices {
  std::function<Value(std::size_t, const SymbolicType&, const Value& usual)> value_at;
};

/// All that tells one technique from another while the machine runs a path.
struct Policy {
  Bounds bounds;
  /// For branches. A proof needs no more than `kQuantifierFree`, since it examines each failure.
  Effort effort = Effort::kFull;
  Detail detail = Detail::kExact;
  Observer* observer = nullptr;
  Verifier* verifier = nullptr;
  /// With one, a fork goes on with the side that its input takes.
  Guide* guide = nullptr;
  /// Whether a nonlinear operation gets the guide's value for its right operand.
  bool pins_operands = false;
  /// Absent where choices are symbolic.
  std::optional<GivenChoices> choices;
  /// Whether a generator that the bottom frame returns is run to its end, and gives a list.
  bool drains_generator = false;
  /// Whether the run stands for a piece of the path of the run around it.
  bool is_fragment = false;
  /// Off where something outside the state remembers references to its objects.
  bool collects_garbage = true;
  /// Whether the observer sees the frames of libraries too, and those that make the inputs.
  bool traces_all_code = false;
  bool traces_operations = false;
};

}  // namespace everypath
