#include "analysis/drivers/concrete_run.h"

#include <utility>

#include "analysis/subject/failures/failure.h"
#include "analysis/subject/failures/wording.h"
#include "unparse/unparser.h"

namespace everypath {

ConcreteRun::ConcreteRun(Session& session, const Subject& subject,
                         const std::vector<std::string>& inputs, const RunSettings& settings)
    : session_(session), subject_(subject) {
  Harness harness(session, subject);
  harness.evaluate_inputs(inputs);
  run(harness, settings);
}

ConcreteRun::ConcreteRun(Session& session, const Subject& subject, const Trial& trial,
                         const RunSettings& settings)
    : session_(session), subject_(subject) {
  Harness harness(session, subject);
  harness.make_concrete_inputs(trial);
  run(harness, settings);
}

void ConcreteRun::run(Harness& harness, const RunSettings& settings) {
  if (settings.assumes_preconditions) harness.assume_preconditions();
  harness.script().add({[&] {
    entry_ = session_.machine.snapshot();
    return Value::none();
  }});
  harness.call();

  Search search(session_.machine, harness.script(), harness.policy());
  search.policy().bounds.steps = settings.steps;
  search.policy().observer = settings.observer;
  search.policy().verifier = settings.verifier;
  if (settings.choices) search.policy().choices = settings.choices;
  search.add(harness.start());
  leaf_ = search.next();
  has_forked_ = !search.is_done();
  if (settings.assumes_preconditions && breaks_leading_assert(session_, subject_, leaf_))
    entry_.reset();
}

std::optional<NotModelled> ConcreteRun::inexactness() const {
  for (const Note& note : leaf_.state.notes.all()) {
    if (note.kind == Note::Kind::kOverApproximation ||
        note.kind == Note::Kind::kUnderApproximation) {
      return NotModelled{note.text, note.where};
    }
  }
  if (!has_forked_) return std::nullopt;
  return NotModelled{"the run depends on a value that is not modelled", leaf_.ending.where};
}

std::string ConcreteRun::argument_in(const State& state, std::size_t position) const {
  std::string literal;
  look_at(session_.machine, state,
          [&] { literal = literal_of(session_.machine, state.anchors[position]); });
  return literal;
}

void ConcreteRun::describe_in(result::Run& run) const {
  Machine& machine = session_.machine;
  run.ending = describe(session_, leaf_);
  look_at(machine, leaf_.state, [&] {
    const auto literal = [&](const Value& value) { return literal_of(machine, value); };
    if (leaf_.ending.is(Ending::Kind::kReturn)) run.ending.value = literal(leaf_.ending.value);
    run.store = unparse_store(machine, leaf_.state.frame.get(), literal);
  });
  for (std::size_t at = 0; entry_ && at < subject_.inputs.size(); ++at) {
    if (!entry_->anchors[at].is_bound()) continue;
    std::string after = argument_in(leaf_.state, at);
    if (after != argument_in(*entry_, at)) {
      run.changed_arguments.push_back({subject_.inputs[at].name, std::move(after)});
    }
  }
}

}  // namespace everypath
