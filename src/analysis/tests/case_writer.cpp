#include "analysis/tests/case_writer.h"

#include <algorithm>
#include <span>
#include <utility>

#include "analysis/inputs/attempt.h"
#include "analysis/subject/failures/wording.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/unknown.h"
#include "support/mangling.h"
#include "support/ranges.h"

namespace everypath {
namespace {

constexpr std::uint64_t kStepsOfANew = 10'000;

/// Private attributes are asserted only where nothing else would be.
void append_telling(result::Bindings observed, result::Bindings& afterwards) {
  const auto is_private = [](const result::Binding& each) {
    return each.name.find("._") != std::string::npos;
  };
  if (!std::ranges::all_of(observed, is_private)) std::erase_if(observed, is_private);
  afterwards.insert(afterwards.end(), observed.begin(), observed.end());
}

/// The frame in which a path ends is the one that has run its generator or coroutine.
result::Consumption consumption_in(const Subject& subject, const State& state) {
  using enum result::Consumption;
  if (!state.frame || !state.frame->code().module->is_model()) return kAsItIs;
  const std::string& runner = state.frame->code().qualified_name;
  if (runner == "drain") return kListed;
  if (runner != "complete") return kAsItIs;
  return subject.code->kind == ir::Code::Kind::kAsyncGenerator ? kListedAsync : kAwaited;
}

}  // namespace

CaseWriter::CaseWriter(Session& session, const Subject& subject, result::Tests& report)
    : session_(session),
      subject_(subject),
      report_(report),
      changes_(session, subject),
      imports_(session, subject, report.imports),
      expectations_(session, subject, imports_, changes_) {
  if (subject.is_validator()) {
    report.kind = result::CallableKind::kConstruction;
  } else if (subject.owner.is_bound()) {
    look_at(session.machine, subject.state, [this] { describe_call(); });
  }
  for (const Input& input : std::span(subject.inputs).subspan(first_passed_, passed_count()))
    report.parameters.push_back({input.name, input.kind});
}

std::size_t CaseWriter::passed_count() const {
  return subject_.is_validator() ? 1 : subject_.inputs.size() - first_passed_;
}

bool CaseWriter::is_constructor() const {
  return subject_.owner.is_bound() && subject_.code->name == "__init__" && !subject_.inputs.empty();
}

void CaseWriter::describe_call() {
  Machine& machine = session_.machine;
  const std::string name = mangled(class_name(machine, subject_.owner), subject_.code->name);
  const Value member = find_own(machine, subject_.owner, machine.intern(name));
  const std::string decorator = member.is_bound() ? type_name(machine, member) : "";
  // The setter of a property is called by its full name, as in `Door.is_shut.fset(door, True)`.
  const bool is_accessor = subject_.name != subject_.code->qualified_name;
  if (decorator == "staticmethod" || subject_.code->name == "__new__" || subject_.inputs.empty() ||
      is_accessor)
    return;
  if (decorator == "classmethod" || is_constructor()) {
    first_passed_ = 1;
    return;
  }
  report_.kind = decorator.ends_with("property") ? result::CallableKind::kProperty
                                                 : result::CallableKind::kMethod;
}

/// What has changed, and what a mutant would leave otherwise.
void CaseWriter::observe_arguments(const Candidate& candidate, const ConcreteRun& run,
                                   result::Bindings& afterwards) {
  for (std::size_t at = first_passed_; at < subject_.inputs.size(); ++at) {
    const auto observed_in = [&](const State& state) {
      return expectations_.of(state, subject_.inputs[at].name, state.anchors[at]);
    };
    const auto literal_in = [&](const ConcreteRun& any) {
      return any.argument_in(any.leaf().state, at);
    };
    const Value& argument = run.entry().anchors[at];
    if (!argument.is_on_heap() && !argument.is(Kind::kTuple)) continue;
    const std::string literal = literal_in(run);
    std::vector<result::Bindings> others;
    if (run.argument_in(run.entry(), at) != literal) others.push_back(observed_in(run.entry()));
    for (const Candidate::Kill& kill : candidate.kills) {
      const ConcreteRun* mutant = kill.run.get();
      const bool ends_alike =
          mutant->was_called() && mutant->leaf().ending.kind == run.leaf().ending.kind;
      if (ends_alike && literal_in(*mutant) != literal)
        others.push_back(observed_in(mutant->leaf().state));
    }
    if (others.empty()) continue;
    result::Bindings after = observed_in(run.leaf().state);
    std::erase_if(after, [&](const result::Binding& each) {
      return std::ranges::all_of(
          others, [&](const result::Bindings& other) { return contains(other, each); });
    });
    append_telling(std::move(after), afterwards);
  }
}

void CaseWriter::observe_result(const ConcreteRun& run, result::TestCase& test) {
  const auto& [state, ending] = run.leaf();
  result::Bindings observed = expectations_.of(state, "result", ending.value);
  if (observed.size() == 1 && observed[0].name == "result") {
    test.ending.value = observed[0].text;
    return;
  }
  if (contains(subject_.inputs, "result", &Input::name)) return;
  if (auto view = expectations_.view_of(state, "result", ending.value))
    observed.push_back(*std::move(view));
  append_telling(std::move(observed), test.afterwards);
}

/// Whether `receiver.method` would be something else, as a mock is for an abstract method.
bool CaseWriter::lacks_the_method(const ConcreteRun& run) {
  if (report_.kind != result::CallableKind::kMethod &&
      report_.kind != result::CallableKind::kProperty)
    return false;
  Machine& machine = session_.machine;
  const Value& receiver = run.entry().anchors[0];
  const Name name = machine.intern(subject_.code->name);
  bool lacks = true;
  look_at(machine, run.entry(), [&] {
    if (receiver.kind() < Kind::kNone || is_unknown(machine, receiver)) return;
    lacks = !same(find_in_type(machine, class_of(machine, receiver), name),
                  find_own(machine, subject_.owner, name));
  });
  return lacks;
}

void CaseWriter::write_inputs(const Candidate& candidate, result::TestCase& test) {
  Trial trial = candidate.trial;
  consult_writers(session_, subject_, trial);
  const std::vector<std::string> literals = trial.literals(subject_);
  const auto imported = [&](const Notation::Piece& piece) {
    return imports_.import_name(piece.name);
  };
  for (std::size_t at = first_passed_; at < first_passed_ + passed_count(); ++at) {
    const std::string& name = subject_.inputs[at].name;
    const std::optional<std::size_t> earlier = trial.same_as[at];
    test.inputs.push_back({name, literals[at]});
    test.sources.push_back({name, source_of(trial.inputs[earlier.value_or(at)], imported)});
    if (earlier) test.aliases.push_back({name, subject_.inputs[*earlier].name});
  }
  for (std::size_t at = 0; at < trial.histories.size(); ++at) {
    const std::optional<std::size_t> input = subject_.histories[at].input;
    for (const Witness& step : trial.histories[at].parts)
      test.preparations.push_back(
          {input ? subject_.inputs[*input].name : "", source_of(step, imported)});
  }
}

std::optional<std::string> CaseWriter::add(const Candidate& candidate) {
  if (subject_.command.is_bound()) return "it is not called by its own name";
  if (!is_constructor()) return add(candidate, *candidate.run);
  // The class's `__new__` gets the arguments too, and an exception keeps them.
  Subject whole = subject_;
  look_at(session_.machine, subject_.state,
          [&] { whole.callee = session_.machine.prelude_function("runtime.entry.construct"); });
  const ConcreteRun run(session_, whole, candidate.trial,
                        {.steps = 2 * candidate.run->leaf().state.steps + kStepsOfANew});
  const bool ends_alike =
      run.was_called() && run.leaf().ending.kind == candidate.run->leaf().ending.kind;
  if (!ends_alike || run.inexactness()) return "its class cannot be called with the same arguments";
  return add(candidate, run);
}

std::optional<std::string> CaseWriter::add(const Candidate& candidate, const ConcreteRun& run) {
  const Leaf& leaf = run.leaf();
  result::TestCase test{.ending = describe(session_, leaf),
                        .bug = candidate.bug,
                        .consumption = consumption_in(subject_, leaf.state)};
  if (leaf.ending.is(Ending::Kind::kReturn) && subject_.code->is_resumable() &&
      test.consumption == result::Consumption::kAsItIs && leaf.ending.value.is(Kind::kInstance))
    return "its decorator keeps its body for later; test a function that uses it";
  const auto by_inputs = changes_.between(subject_.state, run.entry());
  const auto by_call = changes_.between(run.entry(), leaf.state);
  if (!subject_.is_top_level()) {
    if (!by_inputs || !by_call) return "runs that use up an iterator of a module are left out";
    report_.restorations.insert(by_inputs->begin(), by_inputs->end());
    report_.restorations.insert(by_call->begin(), by_call->end());
  }

  const bool has_choices = leaf.state.choices_made > 0;
  test.world = candidate.world;
  write_inputs(candidate, test);
  if (lacks_the_method(run)) test.path_to_callee = subject_.path_to_callee;
  test.is_scripted = has_choices || subject_.is_validator() || (by_inputs && !by_inputs->empty()) ||
                     !test.preparations.empty() || !test.aliases.empty();
  if (leaf.ending.is(Ending::Kind::kException)) {
    Value type;
    look_at(session_.machine, leaf.state,
            [&] { type = class_of(session_.machine, leaf.ending.value); });
    test.ending.exception = imports_.exception_class(leaf.state, type);
  }
  if (leaf.ending.is(Ending::Kind::kNormal)) {
    result::Run described;
    run.describe_in(described);
    test.afterwards = std::move(described.store);
  } else if (!subject_.is_validator()) {
    observe_arguments(candidate, run, test.afterwards);
  }
  // Last, since to list an iterator may change the arguments further.
  if (leaf.ending.is(Ending::Kind::kReturn)) observe_result(run, test);
  report_.cases.push_back(std::move(test));
  return std::nullopt;
}

}  // namespace everypath
