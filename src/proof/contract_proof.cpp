// The proof of one function's contract, on which its modular calls rest.

#include <algorithm>
#include <utility>

#include "explore/search.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "proof/prover.h"
#include "support/override.h"

namespace everypath {
namespace {

constexpr unsigned kMostHypotheses = 8;
constexpr std::size_t kMostPaths = 4096;

}  // namespace

/// One attempt, under the hypothesis that calls inside behave as `behaviour` says so far.
class ModularCalls::Proof {
 public:
  enum class Outcome : std::uint8_t { kHolds, kHoldsIfWidened, kFails };

  Proof(ModularCalls& calls, Machine& machine, const Behaviour& behaviour,
        std::vector<Value> listed)
      : calls_(calls),
        machine_(machine),
        code_(*behaviour.code),
        found_(behaviour),
        listed_(std::move(listed)) {
    start_ = machine.snapshot();
    // What the caller knows is forgotten, so that the proof serves every caller.
    start_.frame = {};
    start_.path = {};
    start_.notes = {};
    start_.anchors = {};
    start_.steps = 0;
    for (std::size_t at = 0; at < arity(); ++at) {
      roots_->push_back(&machine.symbolic_inputs().root({.role = Root::Role::kAbstraction,
                                                         .name = code_.parameters[at].name,
                                                         .description = "any argument",
                                                         .serial = start_.next_serial++},
                                                        found_.parameters[at]));
    }
    start_.has_symbols = true;
  }

  Outcome run() {
    write_script();
    Policy policy = machine_.policy();
    policy.effort = std::min(policy.effort, Effort::kQuantifierFree);
    policy.observer = nullptr;
    Search search(machine_, script_, policy);
    search.add(start_);
    for (std::size_t paths = 0; !search.is_done(); ++paths) {
      const Leaf leaf = search.next();
      if (paths > kMostPaths) return Outcome::kFails;
      if (accepts(leaf)) continue;
      const bool is_refutation =
          leaf.ending.is(Ending::Kind::kViolation) || leaf.ending.is(Ending::Kind::kException);
      if (!is_refutation || &code_ != calls_.prover_.abstractions().subject) return Outcome::kFails;
      // The subject's own proof will meet this path too, and explain it.
      if (leaf.ending.is(Ending::Kind::kViolation) && leaf.stage() > call_stage_)
        absorb_changes(leaf, leaf.state.anchors[call_stage_]);
      widened_ = std::exchange(found_.is_proved, false) || widened_;
    }
    return widened_ ? Outcome::kHoldsIfWidened : Outcome::kHolds;
  }

  [[nodiscard]] const Behaviour& found() const { return found_; }
  [[nodiscard]] const auto& roots() const { return roots_; }

 private:
  [[nodiscard]] std::size_t arity() const { return code_.parameters.size(); }
  [[nodiscard]] Values arguments() const { return Values(machine_.state().anchors).first(arity()); }
  [[nodiscard]] Values old_arguments() const {
    return Values(machine_.state().anchors).subspan(arity(), arity());
  }
  [[nodiscard]] std::vector<NamedValue> variables(const Value& result) const {
    return after_call(machine_, code_, arguments(), old_arguments(), result);
  }

  /// The anchors are the arguments, copies of them, and then results.
  void write_script() {
    for (std::size_t at = 0; at < arity(); ++at) {
      script_.add({[this, at] { return symbolic_value(machine_, *(*roots_)[at]); }});
    }
    for (std::size_t at = 0; at < arity(); ++at) {
      script_.add({[this, at] { return shallow_copy(machine_, arguments()[at]); }});
    }
    for (const ir::Clause& clause : code_.contract.pre) {
      script_.add({[this, &clause] {
        machine_.assume(
            clause_holds(machine_, clause, found_.module, named_arguments(code_, arguments())));
        return Value::none();
      }});
    }
    call_stage_ = script_.add({.action = [this] { return call(); }, .is_program = true});
    for (const ir::Clause* clause : calls_.postconditions(code_)) {
      script_.add({[this, clause] {
        const Value result = machine_.state().anchors[call_stage_];
        require(machine_, *clause, found_.module, variables(result), Obligation::kPostcondition,
                {});
        return result;
      }});
    }
    if (!calls_.prover_.abstractions().summaries.contains(&code_)) return;
    script_.add({[this] {
      const Value result = machine_.state().anchors[call_stage_];
      calls_.prover_.establish_summary(machine_, code_, variables(result));
      return result;
    }});
  }

  Value call() {
    auto frame = make_rc<Frame>(machine_.link(code_), found_.module);
    std::ranges::copy(arguments(), frame->registers.begin());
    return machine_.push(std::move(frame));
  }

  bool accepts(const Leaf& leaf) {
    const Ending& ending = leaf.ending;
    for (const Note& note : leaf.state.notes.all()) {
      if (note.kind == Note::Kind::kUnderApproximation && found_.is_proved) return false;
      const auto repeats = [&](const Note& kept) { return kept.text == note.text; };
      if (note.kind == Note::Kind::kAssumption && std::ranges::none_of(found_.notes, repeats))
        found_.notes.push_back(note);
    }
    if (ending.is(Ending::Kind::kHalt) || ending.is(Ending::Kind::kExcluded) ||
        ending.is(Ending::Kind::kInfeasible))
      return true;
    const bool ends_well = ending.is(Ending::Kind::kReturn)
                               ? absorb_changes(leaf, ending.value)
                               : absorb_raising(leaf) && absorb_changes(leaf, {});
    return ends_well || calls_.prover_.rules_out(machine_, leaf);
  }

  bool absorb_raising(const Leaf& leaf) {
    if (!leaf.ending.is(Ending::Kind::kException) || leaf.stage() != call_stage_) return false;
    Raising raising;
    bool is_allowed = false;
    bool is_plain = false;
    look_at(machine_, leaf.state, [&] {
      const Value& exception = leaf.ending.value;
      const auto is_a = [&](const Value& type) { return catches(machine_, type, exception); };
      const auto& instance = machine_.read<Instance>(exception);
      raising = {class_of(machine_, exception), instance.raised};
      is_plain = raising.type.is(Kind::kType) && raising.site &&
                 !start_.heap.holds(exception.ref()) && instance.attributes.entries().size() == 1;
      const bool is_restricted = code_.contract.declares_raises || !code_.contract.post.empty();
      is_allowed = std::ranges::any_of(listed_, is_a) ||
                   (!is_restricted && raising.site && raising.site->deliberate &&
                    !is_a(Value(exception_type(Error::kAssertionError))));
    });
    // All that a caller gets is a new exception of a built-in class, with unknown `args`.
    if (!is_allowed || !is_plain) return false;
    const bool is_known = std::ranges::any_of(found_.raisings, [&](const Raising& each) {
      return same(each.type, raising.type) && each.site->deliberate == raising.site->deliberate &&
             each.site->routine == raising.site->routine && each.site->span == raising.site->span;
    });
    if (!is_known) found_.raisings.push_back(std::move(raising));
    widened_ = widened_ || !is_known;
    return true;
  }

  bool cover(SymbolicTypeRef& known, const SymbolicTypeRef& type) {
    if (!type) return false;
    if (known && includes(known, type)) return true;
    known = known ? widen(known, type) : type;
    widened_ = true;
    return true;
  }

  /// The call may change its arguments' own items, and nothing else that was there before.
  bool absorb_changes(const Leaf& leaf, const Value& result) {
    const State& end = leaf.state;
    const std::optional<std::vector<Storage>> elsewhere = changes_on_heap(start_, end);
    if (!elsewhere || !elsewhere->empty() || leaf.stage() < call_stage_) return false;
    Generalizer generalizer(end.heap, start_.heap);
    for (std::size_t at = 0; at < arity(); ++at) {
      const Value& argument = end.anchors[at];
      if (!makes_objects(*found_.parameters[at])) continue;
      // Meeting it here also keeps the result from being, or holding, this object.
      const SymbolicTypeRef type = generalizer.symbolic_type_of(argument);
      if (!type) return false;
      if (!argument.is_on_heap() || !end.heap.at(argument.ref()).is_edited) continue;
      if (found_.parameters[at]->form == SymbolicType::Form::kUnion) return false;
      if (!cover(found_.changed[at], widen(found_.parameters[at], type))) return false;
    }
    return !result.is_bound() || cover(found_.result, generalizer.symbolic_type_of(result));
  }

  ModularCalls& calls_;
  Machine& machine_;
  const ir::Code& code_;
  Behaviour found_;
  std::vector<Value> listed_;
  State start_;
  std::shared_ptr<std::vector<const SymbolicInput*>> roots_ =
      std::make_shared<std::vector<const SymbolicInput*>>();
  Script script_;
  std::size_t call_stage_ = 0;
  bool widened_ = false;
};

void ModularCalls::prove(Machine& machine, Behaviour& behaviour) {
  const Override<Prover::Probe*> not_probing(prover_.probe_, nullptr);
  std::vector<const ir::Code*> with_this_one = being_proved_;
  with_this_one.push_back(behaviour.code);
  const Override<std::vector<const ir::Code*>> proving(being_proved_, with_this_one);
  const std::size_t older = behaviours_.size();
  const std::optional<std::vector<Value>> listed =
      listed_exceptions(machine, *behaviour.code, behaviour.module);
  behaviour.result = SymbolicType::one_of({});
  for (unsigned tries = 0; listed && tries < kMostHypotheses; ++tries) {
    behaviour.is_used = false;
    Proof proof(*this, machine, behaviour, *listed);
    const std::size_t earlier_turns = prover_.cycles_.size();
    behaviour.arguments = proof.roots();
    const Proof::Outcome outcome = proof.run();
    behaviour.arguments = {};
    const bool is_induction = behaviour.is_used;
    const bool is_settled = outcome == Proof::Outcome::kHolds || !is_induction;
    // What was proved meanwhile may rest on a hypothesis that has turned out wrong.
    if (is_induction && outcome != Proof::Outcome::kHolds) {
      behaviours_.resize(older);
      prover_.cycles_.keep_first(earlier_turns);
    }
    if (outcome == Proof::Outcome::kFails) break;
    behaviour = proof.found();
    if (is_induction)
      behaviour.notes.push_back({Note::Kind::kAssumption, std::string(kTermination)});
    if (is_settled) return;
  }
  behaviour.is_valid = false;
}

}  // namespace everypath
