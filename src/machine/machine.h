#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "machine/ending.h"
#include "machine/library.h"
#include "machine/loader.h"
#include "machine/policy.h"
#include "machine/routine.h"
#include "machine/state.h"
#include "model/step.h"
#include "model/symbolic/symbolic_input.h"
#include "solver/solver.h"
#include "term/store.h"

namespace everypath {

/// What a state without frames does first. It is like an instruction: it gives a value or hands
/// over, and is repeated on the states that split off from it.
using Action = FunctionRef<Value()>;

/// Runs states, one instruction at a time. It owns all that belongs to one analysis.
///
/// `run` may be called again from inside a run, for a state of its own. Everything else here
/// speaks of the innermost run.
class Machine final : public Step {
 public:
  Machine(const Loader& loader, Library& library, Budget& budget,
          SolverOptions solver_options = {});

  /// Runs `state` to the end of its path. The states that split off are added to `siblings`.
  /// Afterwards `state.frame` is the frame in which the path ended; after an exception, the bottom.
  Ending run(State& state, const Policy& policy, std::vector<State>& siblings, Action first);

  [[nodiscard]] State& state() const { return *run_->state; }
  [[nodiscard]] Frame& frame() const { return *run_->state->frame; }
  [[nodiscard]] const Policy& policy() const { return *run_->policy; }
  /// Whether this run lies inside another.
  [[nodiscard]] bool is_nested() const { return run_->outer != nullptr; }
  /// Whether it runs a module of the prelude that is to be frozen.
  [[nodiscard]] bool is_loading_prelude() const { return run_->loads_prelude; }
  /// The innermost frame of the project's code, or null.
  [[nodiscard]] const Frame* user_frame() const;
  /// The innermost frame that passes the test, or null. The callers of a fragment count too.
  [[nodiscard]] const Frame* find_frame(FunctionRef<bool(const Frame&)> test) const;
  /// Whether it knows the frames below the bottom one, as the proof of a contract does not.
  [[nodiscard]] bool knows_callers() const;
  /// The instruction that this frame is at.
  [[nodiscard]] Location location() const;
  /// A copy of the state that can run on its own.
  [[nodiscard]] State snapshot() const;
  /// Queues a state as if it had split off here.
  void spawn(State sibling);
  [[noreturn]] void end(Ending ending);
  /// As `decide`, for a branch of the program, where an observer hears of an infeasible side.
  bool branch(const Bool& condition);
  /// The value that the guide's input gives `number`; all others are left out from here on.
  /// Without such an input it is `number` itself.
  Int pin(const Int& number);
  /// A symbolic value that no other on this path shares its symbols with.
  const SymbolicInput& new_root(Root::Role role, std::string_view name, std::string description,
                                const SymbolicTypeRef& type);
  /// Makes what the instruction has done so far final. A state that splits off later starts from
  /// here, so the state itself must tell the instruction what is left to do.
  void commit();
  /// Brings the deferred part of an input in a register of the top frame into being, and commits.
  const Value& undefer_register(ir::Register slot);
  /// Runs `entering` next, on top of the current frame.
  Value push(Rc<Frame> entering);

  /// `listener` hears of each module that is about to be imported outside any import. It may throw.
  void on_late_import(std::function<void(std::string_view, Provenance)> listener) {
    late_import_listener_ = std::move(listener);
  }
  void announce_late_import(std::string_view name, Provenance provenance) const {
    if (late_import_listener_ && !is_loading_prelude()) late_import_listener_(name, provenance);
  }

  [[nodiscard]] const Loader& loader() const { return loader_; }
  Solver& solver() { return solver_; }
  SymbolicInputs& symbolic_inputs() { return symbolic_inputs_; }
  const Routine& link(const ir::Code& code) { return library_.linker.link(code); }
  /// A module of the prelude, which is run on first use; unbound if there is none.
  Value prelude_module(std::string_view name);
  /// Steps and forks so far: a measure of time that is the same in every run.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  void set_work(std::uint64_t work) { work_ = work; }
  void add_work(std::uint64_t steps) override { work_ += steps; }

  bool entails(const Bool& condition) override;
  Interval bounds(const Int& number) override;
  Int enumerate(const Int& number) override;
  [[nodiscard]] bool is_concrete() const override { return !state().has_symbols; }
  [[nodiscard]] Detail detail() const override { return policy().detail; }
  std::optional<Bool> for_all(const Int& low, const Int& high, IndexPredicate holds) override;
  std::optional<Int> sum_over(const Int& low, const Int& high,
                              FunctionRef<std::optional<Int>(const Int&)> term) override;
  Value fresh_value(const SymbolicTypeRef& type, std::string_view purpose) override;
  void define(const Bool& axiom) override;
  Value choose(const SymbolicTypeRef& type, std::string_view name, const Value& usual) override;
  [[nodiscard]] std::uint32_t choices_made() const override;
  void assume(const Bool& condition) override;
  void approximate(Approximation direction, std::string why) override;
  void rest_on(std::string_view assumption) override;
  Value allocate(Kind kind, Rc<Object> object) override;
  Value construct(const Value& callee, Values arguments, Keywords keywords,
                  FunctionRef<std::string()> part) override;
  Value call(const Value& callee, Values arguments, Keywords keywords = {}) override;
  Value initialize(const Value& instance, const Value& callee, Values arguments,
                   Keywords keywords) override;
  Value resume(const Value& generator, const Value& message, bool thrown,
               const Value& at_end) override;
  Value find_in_prelude(std::string_view module, Name name) override;
  Value find_in_prelude(const Type& owner, Name name) override;
  Value prelude_function(Name qualified) override;
  [[nodiscard]] bool is_running(const Routine& routine, const Value& first) const override;
  [[nodiscard]] Outline outline(const Routine& routine) const override;
  Name intern(std::string_view text) override;
  void print(const Value& text) override;
  TermStore& terms() override { return terms_; }
  Budget& budget() override { return budget_; }

 private:
  friend class Interpreter;

  /// What the current instruction has done. It is made when the instruction first needs it.
  struct Journal {
    Path start;
    std::uint32_t first_serial = 0;
    std::uint32_t choices_made = 0;
    std::size_t named_objects = 0;
    Notes notes;
    std::vector<Decision> decisions;
    Rc<const Replay> replay;  // while it has answers left
    Path replayed_path;       // where the replay leads
    std::uint32_t rejected_values = 0;
  };

  struct Run {
    State* state = nullptr;
    const Policy* policy = nullptr;
    std::vector<State>* siblings = nullptr;
    Run* outer = nullptr;
    bool loads_prelude = false;
    /// Not zero if it is a piece of an instruction of `outer`, which takes its decisions for it.
    unsigned construction_depth = 0;
    bool has_ended_outer = false;

    std::optional<Journal> journal;
    bool has_written = false;
    bool has_cut_a_fragment = false;  // in a run inside the current instruction
    std::vector<Ref> allocated;       // by the current instruction, so that it may edit them freely
    Rc<Frame> entering;
    Value message;  // for the generator that is entering
    bool message_is_thrown = false;
  };

  /// What unwinds from an operation to the interpreter, besides an `Ending`.
  struct Raised {
    Value exception;
  };

  bool fork(const Bool& condition) override;
  Object& edit_object(const Value& object) override;
  [[noreturn]] void unwind_with(Value exception) override;
  [[noreturn]] void end_as_unsupported(std::string what) override;
  [[noreturn]] void end_as_cut(std::string why) override;
  [[noreturn]] void end_as_broken(Obligation broken, std::string clause) override;

  Ending run_within(Run& run, Action first);
  void run_prelude_module(const ir::Module& code, const Value& module);
  void decide_in_outer_run(FunctionRef<void()> decide);
  Journal& journal();
  void begin_replay();
  std::optional<Term> replayed_answer(const Term& question);
  void end_replay(bool has_strayed, bool can_start_over);
  std::optional<Term> guided_answer(const Term& question);
  bool take_side(const Bool& condition, bool is_branch);
  void record(const Term& question, Term answer, Path after);
  [[nodiscard]] State split_off(Path path, std::optional<Decision> last,
                                std::uint32_t rejected_values = 0);
  /// Takes the state back to where it can go on under wider bounds.
  Ending rewind_for_cut(std::string why);
  void count_fork();
  Int next_candidate(const Int& number, std::uint32_t rejected_values);

  const Loader& loader_;
  Library& library_;
  Budget& budget_;
  TermStore terms_;
  SymbolicInputs symbolic_inputs_;
  Solver solver_;
  Run* run_ = nullptr;
  std::function<void(std::string_view, Provenance)> late_import_listener_;
  std::uint64_t work_ = 0;
};

}  // namespace everypath
