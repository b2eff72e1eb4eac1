#include "analysis/tests/candidate.h"

#include <algorithm>
#include <utility>

#include "analysis/subject/failures/wording.h"
#include "analysis/triage/confidence.h"
#include "model/memory/library_state.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

std::optional<NotModelled> objection_to(const ConcreteRun& run) {
  const Ending& ending = run.leaf().ending;
  if (ending.is(Ending::Kind::kUnsupported)) return NotModelled{ending.message, ending.where};
  if (ending.is(Ending::Kind::kViolation)) {
    return NotModelled{fmt::format("runs that break `{}` are left out", ending.message),
                       ending.where};
  }
  if (const std::optional<NotModelled> doubt = run.inexactness())
    return NotModelled{"runs are left out where " + doubt->what, doubt->where};
  return std::nullopt;
}

/// The machine that runs the test would answer otherwise.
bool has_met_a_stand_in(Machine& machine, const Leaf& leaf) {
  bool has_met = false;
  look_at(machine, leaf.state, [&] { has_met = !recall(machine, "world.has_stand_in").is_none(); });
  return has_met;
}

bool has_come_to_an_end(const ConcreteRun& run) {
  const Ending& ending = run.leaf().ending;
  return run.was_called() && !ending.is(Ending::Kind::kCut) &&
         !ending.is(Ending::Kind::kExcluded) && !ending.is(Ending::Kind::kHalt);
}

/// Takes the calls that raised out of the histories, since they would be a strange way to prepare
/// an object. False if there are none.
bool drop_refused_steps(Machine& machine, const ConcreteRun& run, Trial& trial) {
  bool is_found = false;
  if (trial.histories.empty()) return false;
  look_at(machine, run.entry(), [&] {
    for (std::size_t at = 0; at < trial.histories.size(); ++at) {
      const std::vector<Value> raised =
          items_of(machine, run.entry().anchors[trial.inputs.size() + at]).enumerate(machine);
      std::vector<Witness>& steps = trial.histories[at].parts;
      for (std::size_t step = std::min(raised.size(), steps.size()); step-- > 0;) {
        if (raised[step].is_none()) continue;
        steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(step));
        is_found = true;
      }
    }
  });
  return is_found;
}

bool may_fail(Session& session, const Subject& subject, const Leaf& leaf) {
  const auto says_something = [](const WrittenContract& each) { return !each->empty(); };
  const auto& definitions = subject.code->module->definitions;
  return failure_of(session, subject, leaf) || !subject.kept_invariants.empty() ||
         std::ranges::any_of(subject.contracts, says_something) ||
         std::ranges::any_of(definitions, &ir::Definition::has_contract_or_assert);
}

}  // namespace

std::size_t Candidate::size() const {
  std::size_t letters = 0;
  for (const std::string& literal : literals) letters += literal.size();
  return letters;
}

std::optional<Failure> mishap_of(Session& session, const Subject& subject, const Leaf& leaf) {
  if (!leaf.ending.is(Ending::Kind::kException)) return failure_of(session, subject, leaf);
  return Failure{.exception = exception_name(session, leaf), .where = leaf.ending.where};
}

std::optional<Candidate> CandidateMaker::make(Trial trial, std::uint64_t steps,
                                              std::optional<NotModelled>* objection) {
  const auto refuse = [&](std::optional<NotModelled> why) {
    if (objection) *objection = std::move(why);
    return std::nullopt;
  };
  if (has_clashing_keyword(subject_, trial)) return std::nullopt;
  FeatRecorder recorder(goals);
  auto run = std::make_shared<const ConcreteRun>(
      session_, subject_, trial, RunSettings{.steps = steps, .observer = &recorder});
  const Leaf& leaf = run->leaf();
  if (!has_come_to_an_end(*run) && !leaf.ending.is(Ending::Kind::kUnsupported)) return std::nullopt;
  if (auto why = objection_to(*run)) return refuse(std::move(why));
  if (has_met_a_stand_in(session_.machine, leaf))
    return refuse(
        NotModelled{"runs that ask about the machine or the working folder are left out", {}});
  if (drop_refused_steps(session_.machine, *run, trial))
    return make(std::move(trial), steps, objection);
  std::optional<result::World> world =
      leaf.state.choices_made > 0 ? staging_.world_of(*run) : result::World();
  if (!world) return refuse(NotModelled{"runs that depend on chance are left out", {}});
  if (trial.choices.size() > leaf.state.choices_made) trial.choices.resize(leaf.state.choices_made);

  Candidate made{.literals = trial.literals(subject_),
                 .world = *std::move(world),
                 .feats = std::move(recorder.feats),
                 .mishap = mishap_of(session_, subject_, leaf)};
  if (made.mishap && made.mishap->exception == "RecursionError" && !trial.is_modest())
    return std::nullopt;
  for (std::string& choice : trial.chosen_literals()) made.literals.push_back(std::move(choice));
  const std::optional<Bug> bug =
      may_fail(session_, subject_, leaf) ? replay(session_, subject_, trial, steps) : std::nullopt;
  if (bug && bug->stems_from_a_guess) {
    return refuse(NotModelled{
        fmt::format("a guessed type leads to {}; pass --input NAME:TYPE", bug->failure.exception),
        bug->failure.where});
  }
  if (bug) {
    const result::Finding& finding = bug->finding;
    made.mishap = bug->failure;
    made.bug = finding.exception.empty()
                   ? finding.message
                   : fmt::format("{} at {}", finding.exception,
                                 line_of(bug->failure.where, *subject_.code->module));
    // The callers of a private function answer for what they pass it.
    made.is_doubtful = looks_doubtful(session_, subject_, *bug) ||
                       (subject_.is_private() && session_.options.shared_by_targets);
  }
  made.trial = std::move(trial);
  made.run = std::move(run);
  return made;
}

}  // namespace everypath
