#include "analysis/subject/harness.h"

#include <algorithm>

#include "model/memory/capsule.h"
#include "model/memory/library_state.h"
#include "model/memory/reachability.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/conformance.h"
#include "model/unknown.h"
#include "unparse/unparser.h"

namespace everypath {
namespace {

bool mentions_old(const ir::Contract& contract) {
  return std::ranges::any_of(contract.post, [](const ir::Clause& clause) {
    return std::ranges::count(clause.code->parameters, "__old__", &ir::Parameter::name) > 0;
  });
}

Value copy_for_old(Machine& machine, const std::vector<NamedValue>& arguments) {
  std::vector<Keyword> keywords;
  for (const NamedValue& argument : arguments) {
    keywords.push_back({machine.intern(argument.name), argument.value});
  }
  return machine.call(machine.prelude_function("runtime.contracts.Old"), {}, keywords);
}

/// Whether `value` leads to a generator with this code that has yet to run to its end.
bool holds_unfinished(const Heap& heap, const Value& value, const ir::Code& code) {
  bool is_found = false;
  Reachability(heap).add(value, [&](const Value& object) {
    const auto* generator = dynamic_cast<const Generator*>(&heap.at(object.ref()));
    const Frame* frame = generator ? suspended_frame(*generator) : nullptr;
    is_found |= frame && &frame->code() == &code;
    return !object.is(Kind::kModule);
  });
  return is_found;
}

std::vector<NamedValue> named_inputs(Machine& machine, const Subject& subject,
                                     const WrittenContract& contract, std::size_t first = 0) {
  return contract.name_arguments(machine, *subject.code,
                                 Values(machine.state().anchors).subspan(first));
}

/// The nearest contract with `post[...]`, or null.
const WrittenContract* with_mutation_clause(const Subject& subject) {
  const auto found = std::ranges::find_if(
      subject.contracts, [](const WrittenContract& each) { return each->mutation.has_value(); });
  return found == subject.contracts.end() ? nullptr : &*found;
}

}  // namespace

void add_preconditions(Script& script, Machine& machine, const Subject& subject,
                       std::size_t first) {
  for (std::size_t at = 0; at < subject.inputs.size(); ++at) {
    const std::vector<ClassInvariant>& invariants = subject.inputs[at].invariants;
    // A private method may run while its object is half changed.
    const bool is_exempt = at == 0 && subject.is_private() && !subject.kept_invariants.empty();
    if (invariants.empty() || is_exempt) continue;
    script.add({[&machine, &invariants, stage = first + at] {
      machine.assume(meets_invariants(machine, machine.state().anchors[stage], invariants));
      return Value::none();
    }});
  }
  if (subject.is_top_level()) return;
  const auto assume = [&](const WrittenContract& contract, const ir::Clause& clause) {
    script.add({[&machine, &subject, &contract, &clause, first] {
      machine.assume(clause_holds(machine, clause, contract.module,
                                  named_inputs(machine, subject, contract, first)));
      return Value::none();
    }});
  };
  const WrittenContract& contract = with_precondition(subject.contracts);
  for (const ir::Clause& clause : contract->pre) assume(contract, clause);
  if (subject.extra_precondition) assume(subject.contracts.front(), *subject.extra_precondition);
}

void Harness::make_symbolic_inputs(std::optional<std::int64_t> longest, Making making) {
  Machine& machine = session_.machine;
  const auto add_root = [&](std::string name, const SymbolicTypeRef& type) {
    return roots_.emplace_back(
        &machine.symbolic_inputs().root({.name = std::move(name), .longest = longest}, type));
  };
  for (const Input& input : subject_.inputs) add_root(input.name, input.type);
  for (const History& history : subject_.histories)
    add_root(fmt::format("history_of_{}",
                         history.input ? subject_.inputs[*history.input].name : "globals"),
             history.steps);
  for (std::size_t at = 0; at < subject_.inputs.size(); ++at) {
    const Input& input = subject_.inputs[at];
    const SymbolicInput* alias =
        input.possible_aliases.empty()
            ? nullptr
            : add_root("alias_of_" + input.name,
                       SymbolicType::integer({0, std::ssize(input.possible_aliases)}));
    script_.add({[this, at, alias, making] { return make_input(at, alias, making); },
                 Stage::OnException::kExclude});
  }
  for (const History& history : subject_.histories) {
    const auto action = [this, &machine, &history, root = roots_[script_.size()]] {
      if (!history.gap.empty()) machine.approximate(Approximation::kUnder, history.gap);
      return live(history, "runtime.history.live", symbolic_value(machine, *root));
    };
    script_.add({action, Stage::OnException::kExclude, /*is_program=*/true});
  }
  if (!longest) return;
  script_.add({[&machine, longest] {
    remember(machine, "search.longest", Int(*longest));  // for text from the outside world
    return Value::none();
  }});
}

Value Harness::make_input(std::size_t at, const SymbolicInput* alias, Making making) {
  Machine& machine = session_.machine;
  const Input& input = subject_.inputs[at];
  const SymbolicInput& root = *roots_[at];
  if (alias && !machine.decide(Int(alias->value({})) == 0)) {
    const std::int64_t which = machine.enumerate(Int(alias->value({}))).immediate();
    return earlier_input(input.possible_aliases[static_cast<std::size_t>(which - 1)], at);
  }
  if (!input.is_used || subject_.is_validator()) return lazy_value(machine, root);
  if (at == 0 && subject_.receiver == Receiver::kObject) return construct_root(machine, root);
  const bool is_named =
      input.kind != ParameterKind::kVarPositional && input.kind != ParameterKind::kVarKeyword;
  const bool may_wait = making == Making::kOnFirstUse && is_named && !subject_.is_top_level() &&
                        (root.type().form == SymbolicType::Form::kUnion || root.type().is_object());
  return may_wait ? lazy_value(machine, root) : symbolic_value(machine, root);
}

Value Harness::earlier_input(std::size_t earlier, std::size_t at) {
  Machine& machine = session_.machine;
  Value object = undefer(machine, Value(machine.state().anchors[earlier]));
  machine.assume(object.is_on_heap() && conforms(machine, object, *subject_.inputs[at].type));
  return object;
}

Value Harness::live(const History& history, Name how, const Value& steps) {
  Machine& machine = session_.machine;
  if (!history.input) return machine.hand_over(how, {subject_.module, steps, Value::none()});
  return machine.hand_over(how, {machine.state().anchors[*history.input], steps,
                                 make_capsule(subject_.inputs[*history.input].type)});
}

void Harness::make_concrete_inputs(const Trial& trial) {
  Machine& machine = session_.machine;
  trial_ = &trial;
  choices_ = GivenChoices{[&](std::size_t at, const SymbolicType& type, const Value& /*usual*/) {
    const bool is_given =
        at < trial.choices.size() && trial.choices[at].annotation == type.describe();
    return is_given ? value_of(machine, trial.choices[at].value) : Value();
  }};
  for (std::size_t at = 0; at < trial.inputs.size(); ++at) {
    script_.add({[this, &machine, &trial, at] {
      if (const auto earlier = trial.same_as[at]) return earlier_input(*earlier, at);
      if (subject_.is_validator()) return make_unknown(machine, "the object is still being made");
      const bool is_receiver =
          at == 0 && subject_.receiver == Receiver::kObject && subject_.inputs[0].is_used;
      return is_receiver ? construct_witness(machine, trial.inputs[at])
                         : value_of(machine, trial.inputs[at]);
    }});
  }
  for (std::size_t at = 0; at < trial.histories.size(); ++at) {
    script_.add({[this, &machine, &trial, at] {
      return live(subject_.histories[at], "runtime.history.replay",
                  value_of(machine, trial.histories[at]));
    }});
  }
}

void Harness::evaluate_inputs(const std::vector<std::string>& literals) {
  choices_ = GivenChoices();
  for (const std::string& text : literals) {
    script_.add({[this, text] {
      return text.empty() ? Value() : session_.evaluate(text, subject_.module);
    }});
  }
}

State Harness::start() const {
  State state = subject_.state;
  state.has_symbols = state.has_symbols || !roots_.empty();
  return state;
}

std::vector<const SymbolicInput*> Harness::unknowns(const State& state) const {
  std::vector<const SymbolicInput*> all = roots_;
  for (const Note& note : state.notes.of_kind(Note::Kind::kChoice)) all.push_back(note.choice);
  return all;
}

void Harness::assume_preconditions() { add_preconditions(script_, session_.machine, subject_, 0); }

void Harness::call() {
  Machine& machine = session_.machine;
  call_stage_ =
      script_.add({.action =
                       [&, this] {
                         if (subject_.is_validator() && trial_)
                           return construct_witness(machine, trial_->inputs[0]);
                         if (subject_.is_validator() && !roots_.empty())
                           return construct_root(machine, *roots_[0]);
                         const Values anchors(machine.state().anchors);
                         return subject_.call(machine, anchors.first(subject_.inputs.size()));
                       },
                   .is_program = true});
}

void Harness::call_and_check() {
  std::vector<std::optional<std::size_t>> old_stages;
  for (const WrittenContract& contract : subject_.contracts)
    old_stages.push_back(copy_arguments(contract));
  const std::map<std::size_t, std::size_t> copies = copy_constant_inputs();
  call();
  if (subject_.code->is_resumable()) refuse_postponed_body();
  for (const auto& [input, stage] : copies) require_unchanged(input, stage);
  for (std::size_t at = 0; at < old_stages.size(); ++at) {
    const WrittenContract& contract = subject_.contracts[at];
    for (const ir::Clause& clause : contract->post) require(contract, clause, old_stages[at]);
  }
  if (subject_.is_private()) return;
  for (const ClassInvariant& invariant : subject_.kept_invariants) require(invariant);
}

std::optional<std::size_t> Harness::copy_arguments(const WrittenContract& contract) {
  if (!mentions_old(contract.code->contract)) return std::nullopt;
  return script_.add({[this, &contract] {
    return copy_for_old(session_.machine, named_inputs(session_.machine, subject_, contract));
  }});
}

std::map<std::size_t, std::size_t> Harness::copy_constant_inputs() {
  std::map<std::size_t, std::size_t> stages;
  const WrittenContract* contract = with_mutation_clause(subject_);
  if (!contract) return stages;
  const bool constructs = subject_.code->name == "__init__";
  for (std::size_t at = constructs ? 1 : 0; at < subject_.inputs.size(); ++at) {
    if (contract->lets_change(*subject_.code, at)) continue;
    stages[at] = script_.add({[&machine = session_.machine, at] {
      return machine.hand_over("runtime.contracts.copy_of", {machine.state().anchors[at]});
    }});
  }
  return stages;
}

void Harness::require_unchanged(std::size_t input, std::size_t copy_stage) {
  Machine& machine = session_.machine;
  const std::size_t comparison = script_.add({[&machine, input, copy_stage] {
    const Values anchors(machine.state().anchors);
    return machine.hand_over("runtime.contracts.is_as_copied",
                             {anchors[input], anchors[copy_stage]});
  }});
  script_.add({[this, &machine, input, comparison] {
    if (!machine.decide(machine.state().anchors[comparison].as_bool())) {
      const WrittenContract& contract = *with_mutation_clause(subject_);
      machine.end({.kind = Ending::Kind::kViolation,
                   .where = {contract.code, contract->mutation.value().span},
                   .message = subject_.inputs[input].name,
                   .broken = Obligation::kMutation});
    }
    return machine.state().anchors[call_stage_];
  }});
}

void Harness::refuse_postponed_body() {
  script_.add({[this] {
    Machine& machine = session_.machine;
    const Value result = machine.state().anchors[call_stage_];
    if (holds_unfinished(machine.heap(), result, *subject_.code)) {
      machine.end(
          {.kind = Ending::Kind::kUnsupported,
           .where = subject_.location(),
           .message = "its decorator keeps its body for later; check a function that uses it"});
    }
    return result;
  }});
}

void Harness::require(const ClassInvariant& invariant) {
  script_.add({[this, &invariant] {
    Machine& machine = session_.machine;
    const NamedValue self{"self", undefer(machine, Value(machine.state().anchors[0]))};
    if (is_subclass(machine, class_of(machine, self.value), invariant.type) &&
        !machine.decide(clause_holds(machine, *invariant.clause, invariant.module, {&self, 1}))) {
      machine.end({.kind = Ending::Kind::kViolation,
                   .where = {invariant.clause->code.get(), invariant.clause->span},
                   .message = invariant.clause->text,
                   .broken = Obligation::kInvariant});
    }
    return machine.state().anchors[call_stage_];
  }});
}

void Harness::require(const WrittenContract& contract, const ir::Clause& clause,
                      std::optional<std::size_t> old_stage) {
  script_.add({[this, &contract, &clause, old_stage] {
    Machine& machine = session_.machine;
    const Value result = machine.state().anchors[call_stage_];
    std::vector<NamedValue> variables{{"_", result}, {"__return__", result}};
    if (old_stage) variables.push_back({"__old__", machine.state().anchors[*old_stage]});
    for (NamedValue& argument : named_inputs(machine, subject_, contract))
      variables.push_back(std::move(argument));
    if (!machine.decide(clause_holds(machine, clause, contract.module, variables))) {
      machine.end({.kind = Ending::Kind::kViolation,
                   .value = result,
                   .where = {contract.code, clause.span},
                   .message = clause.text,
                   .broken = Obligation::kPostcondition});
    }
    return result;
  }});
}

}  // namespace everypath
