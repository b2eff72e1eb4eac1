#include "analysis/subject/plan.h"

#include <algorithm>

#include "model/objects.h"
#include "model/operations.h"
#include "model/reachability.h"
#include "model/sequence.h"
#include "spell/speller.h"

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
    if (generator && generator->suspension) {
      is_found |=
          &static_cast<const SuspendedFrame&>(*generator->suspension).frame->code() == &code;
    }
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

void Plan::make_symbolic_inputs(std::optional<std::int64_t> longest) {
  Machine& machine = session_.machine;
  for (const Input& input : subject_.inputs) {
    const Origin& root =
        machine.origins().root({.name = input.name, .longest = longest}, input.shape);
    roots_.push_back(&root);
    script_.add({[&] { return make_input(machine, root); }, Stage::OnException::kExclude});
  }
}

void Plan::make_concrete_inputs(const std::vector<std::string>& literals,
                                const std::vector<std::string>& choices) {
  choices_ = GivenChoices{literals.size(), choices.size()};
  for (const std::vector<std::string>* texts : {&literals, &choices}) {
    for (const std::string& text : *texts) {
      script_.add({[this, text] {
        return text.empty() ? Value() : session_.evaluate(text, subject_.module);
      }});
    }
  }
}

State Plan::start() const {
  State state = subject_.state;
  state.has_symbols = state.has_symbols || !roots_.empty();
  return state;
}

std::vector<const Origin*> Plan::unknowns(const State& state) const {
  std::vector<const Origin*> all = roots_;
  for (const Note& note : state.notes.of_kind(Note::Kind::kChoice)) all.push_back(note.choice);
  return all;
}

void Plan::assume_preconditions() { add_preconditions(script_, session_.machine, subject_, 0); }

void Plan::call() {
  Machine& machine = session_.machine;
  call_stage_ =
      script_.add({.action =
                       [&, this] {
                         const Values anchors(machine.state().anchors);
                         return subject_.call(machine, anchors.first(subject_.inputs.size()));
                       },
                   .is_program = true});
}

void Plan::call_and_check() {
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

std::optional<std::size_t> Plan::copy_arguments(const WrittenContract& contract) {
  if (!mentions_old(contract.code->contract)) return std::nullopt;
  return script_.add({[this, &contract] {
    return copy_for_old(session_.machine, named_inputs(session_.machine, subject_, contract));
  }});
}

std::map<std::size_t, std::size_t> Plan::copy_constant_inputs() {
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

void Plan::require_unchanged(std::size_t input, std::size_t copy_stage) {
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

void Plan::refuse_postponed_body() {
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

void Plan::require(const ClassInvariant& invariant) {
  script_.add({[this, &invariant] {
    Machine& machine = session_.machine;
    const NamedValue self{"self", machine.state().anchors[0]};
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

void Plan::require(const WrittenContract& contract, const ir::Clause& clause,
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
