// The calls that may have changed the globals which a function reads.

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "analysis/inputs/histories/history.h"
#include "analysis/inputs/histories/steps.h"
#include "model/classes/hierarchy.h"
#include "support/ranges.h"

namespace everypath {
namespace {

/// The types of a step's arguments take long to read, so a search alone gets only a few.
constexpr std::size_t kMostStepsWithoutAProof = 6;

/// Those that its opening statements set to constants, so that their past does not matter.
std::vector<LastingPlace> globals_reset_by(const Function& function) {
  const ir::Code& code = *function.routine->code;
  std::vector<LastingPlace> reset;
  for (const ir::Instruction& instruction : code.instructions) {
    if (instruction.opcode == ir::Opcode::kMove && !instruction.a.is_register()) continue;
    if (instruction.opcode != ir::Opcode::kStoreGlobal) break;
    const std::string& name = code.names[instruction.index];
    const auto mentions_it = [&](const ir::Clause& clause) {
      return contains(clause.code->names, name);
    };
    if (std::ranges::none_of(code.contract.pre, mentions_it))
      reset.push_back({function.module.ref(), name});
  }
  return reset;
}

/// Says what a module that is not imported may do to one of the globals; empty if nothing.
std::string distant_change(Machine& machine, SideEffects& effects, const LastingPlaces& read) {
  for (const auto& [holder, name] : read) {
    const auto* module = (holder & Step::kPreludeBit) == 0
                             ? dynamic_cast<const Module*>(&machine.heap().at(holder))
                             : nullptr;
    const Value* value = module ? module->globals.find(Name(name)) : nullptr;
    if (!value || value->is(Kind::kModule) || value->is(Kind::kFunction)) continue;
    const std::string writer = effects.distant_writer({Kind::kModule, holder}, std::string(name));
    if (!writer.empty()) return fmt::format("what {} does to {} is not tried", writer, name);
  }
  return "";
}

std::string untried(const Function& function) {
  return fmt::format("what {} does to the globals is not tried", function.qualified_name);
}

/// Says which method users may call on an object that is read; empty if none.
std::string open_change(Machine& machine, SideEffects& effects, const LastingPlaces& read) {
  const auto is_read = [&](std::string_view attribute) {
    return attribute == kAnyAttribute || read.contains({LastingPlace::kAnyClass, attribute});
  };
  const auto first_attribute = read.lower_bound({LastingPlace::kAnyClass, ""});
  if (first_attribute == read.begin() || first_attribute == read.end()) return "";
  std::optional<LastingPlaces> contents;
  for (const OpenChange& change : effects.open_changes()) {
    if (std::ranges::none_of(change.attributes, is_read)) continue;
    if (!contents) contents = with_contents(machine, read);
    if (contents->contains({change.object.ref(), ""}))
      return untried(machine.read<Function>(change.method));
  }
  return "";
}

class GlobalHistory {
 public:
  GlobalHistory(Machine& machine, SideEffects& effects) : machine_(machine), effects_(effects) {}

  [[nodiscard]] bool is_empty() const { return writers_.empty() && gap_.empty(); }

  /// `roots` may run during the call.
  void add_writers_for(std::vector<Value> roots, const std::vector<LastingPlace>& reset) {
    const std::vector<Value> run = effects_.run_by(std::move(roots));
    LastingPlaces read = places_read_by(run);
    for (const LastingPlace& place : reset) read.erase(place);
    if (gap_.empty()) gap_ = distant_change(machine_, effects_, read);
    if (gap_.empty()) gap_ = open_change(machine_, effects_, read);
    for (const Value& writer : writers_of(read, run)) add_once(writers_, writer);
  }

  /// Inputs are made, and live their lives, in one order among the steps of this history.
  void doubt_if_changes_reach(std::vector<Value> makers) {
    if (!gap_.empty()) return;
    const std::vector<Value> run = effects_.run_by(std::move(makers));
    for (const Value& entry : entries_to(writers_of(places_read_by(run), run))) {
      gap_ = fmt::format("what {} does to the globals before an input is made is not tried",
                         machine_.read<Function>(entry).qualified_name);
    }
  }

  /// What a step writes may depend on what further steps have written.
  void add_steps(TypeReader& reader) {
    std::set<Ref> entered;
    for (std::size_t known = 0; known < writers_.size();) {
      known = writers_.size();
      std::vector<Value> entries = entries_to(writers_);
      std::erase_if(entries, [&](const Value& each) { return !entered.insert(each.ref()).second; });
      for (const Value& entry : entries) add_step(reader, entry);
      if (gap_.empty() && steps_.size() <= kMostSteps) add_writers_for(std::move(entries), {});
    }
    for (const Value& writer : entered.empty() ? writers_ : std::vector<Value>()) {
      const Function defined = machine_.read<Function>(writer);
      if (defined.name != defined.qualified_name) gap_ = untried(defined);
    }
  }

  void add_to(Subject& subject, TypeReader& reader) && {
    if (steps_.empty() && gap_.empty()) return;
    if (gap_.empty() && steps_.size() > kMostSteps)
      gap_ = fmt::format("more than {} calls may come before it", kMostSteps);
    while (!gap_.empty() && steps_.size() > kMostStepsWithoutAProof) steps_.pop_back();
    std::vector<SymbolicTypeRef> types;
    for (const auto& [operation, notation] : steps_) {
      types.push_back(step_type(machine_, operation,
                                reader.signature_of(operation.function, {}, /*has_receiver=*/false),
                                notation));
    }
    subject.histories.insert(subject.histories.begin(),
                             history_of(std::move(types), std::move(gap_)));
  }

 private:
  LastingPlaces places_read_by(const std::vector<Value>& functions) {
    LastingPlaces read;
    for (const Value& function : functions) read.merge(effects_.places_read_by(function));
    return read;
  }

  std::vector<Value> writers_of(const LastingPlaces& read, const std::vector<Value>& readers) {
    if (read.empty()) return {};
    // A closure may be reached from a reader, and have no name in any module or class.
    std::vector<Writer> candidates;
    for (const Value& reader : readers) {
      if (!effects_.project().is_among_all(reader))
        candidates.push_back({reader, effects_.places_changed_by(reader)});
    }
    std::optional<LastingPlaces> contents;
    std::vector<Value> writers;
    for (const std::vector<Writer>* some : {&std::as_const(candidates), &effects_.writers()}) {
      for (const auto& [candidate, changed] : *some) {
        if (!changed.empty() && !contents) contents = with_contents(machine_, read);
        if (contents && overlap(changed, *contents)) add_once(writers, candidate);
      }
    }
    return writers;
  }

  /// The functions that users can call, and that may call one of the writers.
  std::vector<Value> entries_to(const std::vector<Value>& writers) {
    std::vector<Value> entries;
    if (writers.empty()) return entries;
    const std::set<Ref> reaching = effects_.with_callers(writers);
    for (const Value& candidate : effects_.project().functions()) {
      const std::string_view name = machine_.read<Function>(candidate).name;
      // Python calls a special method on behalf of whoever uses the class.
      const bool is_open = !name.starts_with('_') || name.ends_with("__") ||
                           effects_.project().has_public_name(candidate);
      if (is_open && reaching.contains(candidate.ref())) entries.push_back(candidate);
    }
    return entries;
  }

  void add_step(TypeReader& reader, const Value& function) {
    const Function defined = machine_.read<Function>(function);
    const Name name = machine_.intern(defined.name);
    const Value* member =
        defined.name == defined.qualified_name && is_intact(machine_, defined.module)
            ? machine_.read<Module>(defined.module).globals.find(name)
            : nullptr;
    const SymbolicTypeRef callee = member ? reader.of_constant(*member) : SymbolicTypeRef();
    if (!callee || callee->form != SymbolicType::Form::kConstant ||
        !runs_when_called(machine_, function)) {
      gap_ = untried(defined);
      return;
    }
    if (effects_.of(function).returns_closure) gap_ = untried(defined);
    steps_.emplace_back(Operation{name, callee->value, function}, callee->notation);
  }

  Machine& machine_;
  SideEffects& effects_;
  std::vector<Value> writers_;
  std::vector<std::pair<Operation, Notation>> steps_;
  std::string gap_;
};

}  // namespace

bool reads_changing_globals(Machine& machine, SideEffects& effects, const Value& function) {
  GlobalHistory history(machine, effects);
  history.add_writers_for({function}, {});
  return !history.is_empty();
}

void add_global_history(Machine& machine, TypeReader& reader, SideEffects& effects,
                        const Value& function, Subject& subject) {
  std::vector<Value> roots = functions_in(machine, subject.callee);
  roots.push_back(function);
  std::vector<Value> makers;
  const bool uses_inputs = std::ranges::any_of(subject.inputs, &Input::is_used);
  for (const Value& type : uses_inputs ? reader.classes_of_inputs() : std::vector<Value>()) {
    for (const Value& method : effects.special_methods_of(type))
      (is_constructor(machine.read<Function>(method).name) ? makers : roots).push_back(method);
  }
  for (const History& history : subject.histories) {
    for (const SymbolicTypeRef& step : history.steps->parts[0]->options())
      makers.push_back(step->value);
  }
  GlobalHistory history(machine, effects);
  history.add_writers_for(std::move(roots), globals_reset_by(machine.read<Function>(function)));
  history.add_steps(reader);
  history.doubt_if_changes_reach(std::move(makers));
  std::move(history).add_to(subject, reader);
}

}  // namespace everypath
