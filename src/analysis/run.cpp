// `run`: one concrete run.

#include <algorithm>

#include "analysis/commands.h"
#include "analysis/plan.h"
#include "analysis/wording.h"
#include "model/sequence.h"
#include "spell/speller.h"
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
    if (std::ranges::count(subject.inputs, argument.name, &Input::name) > 0) continue;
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

void spell_values(Session& session, const Leaf& leaf, result::Run& run) {
  Machine& machine = session.machine;
  look_at(machine, leaf.state, [&] {
    const auto literal = [&](const Value& value) { return literal_of(machine, value); };
    if (leaf.ending.is(Ending::Kind::kReturn)) run.ending.value = literal(leaf.ending.value);
    run.store = spell_store(machine, leaf.state.frame.get(), literal);
  });
}

result::Bindings changed_arguments(Session& session, const Subject& subject, const Leaf& leaf,
                                   const State& entry) {
  const auto literal = [&](const State& state, std::size_t at) {
    std::string text;
    look_at(session.machine, state, [&] { text = literal_of(session.machine, state.anchors[at]); });
    return text;
  };
  result::Bindings changed;
  for (std::size_t at = 0; at < subject.inputs.size(); ++at) {
    if (!entry.anchors[at].is_bound()) continue;
    std::string after = literal(leaf.state, at);
    if (after != literal(entry, at)) changed.push_back({subject.inputs[at].name, std::move(after)});
  }
  return changed;
}

void run_subject(Session& session, Subject subject, result::Run& run) {
  const std::vector<std::string> literals = given_literals(session.options, subject);
  Plan plan(session, subject);
  plan.make_concrete_inputs(literals);
  State entry;
  plan.script().add({[&] {
    entry = session.machine.snapshot();
    return Value::none();
  }});
  plan.call();

  OutputCollector collector(run.output);
  Search search(session.machine, plan.script(), plan.policy());
  search.policy().observer = &collector;
  search.add(plan.start());
  const Leaf leaf = search.next();
  run.ending = describe(session, leaf);
  if (leaf.stage() < literals.size()) {
    throw UsageError(fmt::format("--arg {}={}: {}", subject.inputs[leaf.stage()].name,
                                 literals[leaf.stage()], run.ending.message));
  }
  // A run that forks depends on something that the model leaves open.
  if (!search.is_done()) {
    const std::vector<Note> reasons = leaf.state.notes.of_kind(Note::Kind::kOverApproximation);
    throw reasons.empty()
        ? NotModelled{"the run depends on a value that is not modelled", leaf.ending.where}
        : NotModelled{reasons[0].text, reasons[0].where};
  }
  spell_values(session, leaf, run);
  run.changed_arguments = changed_arguments(session, subject, leaf, entry);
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
    run.ending = {.outcome = result::Outcome::kCut, .message = words_for(reached.limit())};
  }
  return run;
}

}  // namespace everypath
