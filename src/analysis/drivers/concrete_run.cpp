#include "analysis/drivers/concrete_run.h"

#include <array>
#include <map>
#include <utility>

#include "analysis/subject/failures/failure.h"
#include "analysis/subject/failures/wording.h"
#include "explore/search.h"
#include "model/sequences/sequence.h"
#include "support/utf8.h"
#include "unparse/shown.h"
#include "unparse/unparser.h"

namespace everypath {
namespace {

constexpr std::size_t kMostForeignObjects = 1'000;
constexpr std::uint64_t kStepsOfAForeignText = 10'000;

/// Its `repr`, or else the content of a stream. Empty if neither is known exactly.
std::string text_of_foreign(Session& session, const Value& module, const State& last,
                            const Value& object) {
  const std::array<NamedValue, 1> variables{NamedValue{"__shown__", object}};
  for (const char* source :
       {"f'{__shown__!r}'", "f'{__shown__.__class__.__name__}({__shown__.getvalue()!r})'"}) {
    State state = last;
    state.frame = {};
    state.replay = {};
    state.notes = Notes();
    state.steps = 0;
    const Policy policy{.bounds = {.forks = state.forks, .steps = kStepsOfAForeignText},
                        .choices = GivenChoices(),
                        .collects_garbage = false};
    std::vector<State> siblings;
    const Ending ending = session.machine.run(
        state, policy, siblings, [&] { return session.evaluate(source, module, variables); });
    if (!ending.is(Ending::Kind::kReturn) || !ending.value.is(Kind::kStr) || !siblings.empty() ||
        state.notes.has(Note::Kind::kOverApproximation) ||
        state.notes.has(Note::Kind::kUnderApproximation))
      continue;
    std::string text = encode_utf8(constant_text(ending.value).value_or(U""));
    if (text.find(" at 0x") == std::string::npos) return text;  // an address is made up
  }
  return "";
}

}  // namespace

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
  std::vector<std::size_t> changed;
  for (std::size_t at = 0; entry_ && at < subject_.inputs.size(); ++at) {
    if (entry_->anchors[at].is_bound() && argument_in(leaf_.state, at) != argument_in(*entry_, at))
      changed.push_back(at);
  }
  const auto write_values = [&](const ForeignText& text_of) {
    look_at(machine, leaf_.state, [&] {
      const auto shown = [&](const Value& value) { return shown_value(machine, value, text_of); };
      if (leaf_.ending.is(Ending::Kind::kReturn)) run.ending.value = shown(leaf_.ending.value);
      run.changed_arguments.clear();
      for (const std::size_t at : changed)
        run.changed_arguments.push_back({subject_.inputs[at].name, shown(leaf_.state.anchors[at])});
      run.store = unparse_store(machine, leaf_.state.frame.get(), shown);
    });
  };
  // Nothing can run while a value is written, so a first pass finds what needs a `repr`.
  std::map<Ref, Value> foreign;
  write_values([&](const Value& object) {
    if (foreign.size() < kMostForeignObjects) foreign.emplace(object.ref(), object);
    return std::string();
  });
  if (foreign.empty()) return;
  std::map<Ref, std::string> texts;
  for (const auto& [ref, held] : foreign)
    texts[ref] = text_of_foreign(session_, subject_.module, leaf_.state, held);
  write_values([&](const Value& object) { return texts[object.ref()]; });
}

}  // namespace everypath
