// `run`: one concrete run.

#include <algorithm>
#include <utility>

#include "analysis/commands.h"
#include "analysis/drivers/concrete_run.h"
#include "analysis/subject/failures/wording.h"
#include "machine/importing/recovery.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/conformance.h"
#include "support/plural.h"
#include "support/ranges.h"
#include "support/utf8.h"

namespace everypath {
namespace {

class OutputCollector final : public Observer {
 public:
  explicit OutputCollector(std::string& output) : output_(output) {}
  void on_output(Machine& machine, const Value& text) override {
    const std::optional<std::u32string> printed = constant_text(text);
    if (!printed) machine.unsupported("the text that is printed here is not modelled");
    machine.budget().reserve(static_cast<double>(output_.size() + printed->size()));
    output_ += encode_utf8(*printed);
  }

 private:
  std::string& output_;
};

bool is_optional(const Subject& subject, std::size_t position) {
  if (subject.is_top_level()) return false;
  const ir::Parameter& parameter = subject.code->parameters[position];
  return parameter.has_default || parameter.kind == ir::Parameter::Kind::kVarPositional ||
         parameter.kind == ir::Parameter::Kind::kVarKeyword;
}

std::vector<std::string> given_literals(const Options& options, Subject& subject) {
  for (const result::Binding& argument : options.arguments) {
    if (contains(subject.inputs, argument.name, &Input::name)) continue;
    if (!subject.is_top_level()) {
      throw UsageError(fmt::format("--arg: {} has no parameter {}", subject.name, argument.name));
    }
    subject.inputs.push_back({argument.name});
  }
  std::vector<std::string> literals;
  for (const Input& input : subject.inputs) {
    const auto given = std::ranges::find(options.arguments, input.name, &result::Binding::name);
    if (given == options.arguments.end() && !is_optional(subject, literals.size())) {
      throw UsageError(fmt::format("{0} needs a value for {1}: pass --arg {1}=LITERAL",
                                   subject.name, input.name));
    }
    literals.push_back(given == options.arguments.end() ? "" : given->text);
  }
  return literals;
}

void run_subject(Session& session, Subject subject, result::Run& run) {
  std::vector<std::string> literals = given_literals(session.options, subject);
  const std::size_t first_choice = literals.size();
  const std::vector<std::string>& choices = session.options.choices;
  literals.insert(literals.end(), choices.begin(), choices.end());
  std::string misfit;
  const auto choice_at = [&](std::size_t at, const SymbolicType& type, const Value& /*usual*/) {
    if (at >= choices.size()) return Value();
    Value given = session.machine.state().anchors[first_choice + at];
    if (conforms(session.machine, given, type)) return given;
    misfit = fmt::format("--choice {}: line {} takes a value of type {}", choices[at],
                         session.machine.location().span.line, type.describe());
    session.machine.end({.kind = Ending::Kind::kHalt});
  };

  OutputCollector collector(run.output);
  const ConcreteRun concrete(
      session, subject, literals,
      {.assumes_preconditions = false, .observer = &collector, .choices = GivenChoices{choice_at}});
  const Leaf& leaf = concrete.leaf();
  if (const std::size_t at = leaf.stage(); at < literals.size()) {
    const std::string flag =
        at < first_choice ? "--arg " + subject.inputs[at].name + "=" : "--choice ";
    throw UsageError(fmt::format("{}{}: {}", flag, literals[at], describe(session, leaf).message));
  }
  if (!misfit.empty()) throw UsageError(misfit);
  if (leaf.state.choices_made < choices.size()) {
    throw UsageError(fmt::format("--choice {}: the run ends after {}",
                                 choices[leaf.state.choices_made],
                                 counted(leaf.state.choices_made, "choice")));
  }
  if (concrete.has_forked()) throw *concrete.inexactness();
  concrete.describe_in(run);
  for (const std::string& assumption : overrun_assumptions(leaf.state))
    run.caveats.push_back("assuming " + assumption);
  for (Note& note : leaf.state.notes.all()) {
    const bool is_inexact =
        note.kind == Note::Kind::kUnderApproximation || note.kind == Note::Kind::kOverApproximation;
    if (is_inexact && !contains(run.caveats, note.text))
      run.caveats.push_back(std::move(note.text));
  }
}

}  // namespace

result::Run run(const Workspace& workspace, const Target& target, const Options& options) {
  result::Run run{.subject = describe(target, code_of(workspace, target))};
  Session session(workspace, options);
  try {
    run_subject(session, load_subject(session, target), run);
  } catch (const NotModelled& refusal) {
    run.ending = {.outcome = result::Outcome::kUnsupported,
                  .message = refusal.what,
                  .place = workspace.place_of(refusal.where)};
  } catch (const LimitReached& reached) {
    run.ending = {.outcome = result::Outcome::kCut, .message = words_for(reached)};
  }
  return run;
}

}  // namespace everypath
