#include "analysis/drivers/evidence.h"

#include <algorithm>
#include <utility>

#include "analysis/drivers/parsed_texts.h"
#include "analysis/drivers/run_record.h"
#include "analysis/saved/saved_inputs.h"
#include "analysis/triage/confidence.h"
#include "support/ranges.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

/// After so many inputs that should have failed at one place and did not, no more are tried.
constexpr unsigned kMostFailedReplays = 24;
/// So many more paths to a known bug may offer a smaller input.
constexpr unsigned kRivalInputs = 3;
constexpr std::uint64_t kSpareReplaySteps = 200'000;
/// A precondition that is suggested from a path is tested by following it again.
constexpr std::uint64_t kStepsOfAKeptPath = 30'000;

std::string obstacle_in(const Subject& subject, const Leaf& leaf) {
  const std::string& message = leaf.ending.message;
  const std::size_t stage = leaf.stage();
  if (message.find(kCannotBeBuilt) != std::string::npos) return message;
  if (stage < subject.inputs.size())
    return fmt::format("{}{}{}", subject.inputs[stage].name, kCannotBeBuilt, message);
  return stage < subject.inputs.size() + subject.histories.size()
             ? "in a call that may come before it, " + message
             : message;
}

std::size_t size_of(const result::Finding& finding) {
  return finding.needs_reproducer ? finding.reproducer.size() : finding.call.size();
}

/// Of two inputs for one failure, the more plausible is shown, and then the shorter.
auto rank_of(const result::Finding& finding) {
  return std::pair(std::max(finding.weight.standing, result::Standing::kSlip), size_of(finding));
}

std::optional<Doubt> doubt_from_notes(const State& state, Note::Kind kind) {
  const std::vector<Note> notes = state.notes.of_kind(kind);
  if (notes.empty()) return std::nullopt;
  return Doubt{result::Reason::kApproximate, notes[0].text, notes[0].where};
}

}  // namespace

void add_doubt(std::vector<Doubt>& doubts, const Doubt& doubt) {
  if (!contains(doubts, doubt.reason, &Doubt::reason)) doubts.push_back(doubt);
}

void Coverage::before_statement(Machine& machine) {
  const Frame& frame = machine.frame();
  if (frame.code().module != module_) return;
  add(frame.code().statements[frame.site().statement].span.line);
}

std::vector<std::uint32_t> Coverage::lines() const {
  std::vector<std::uint32_t> covered;
  for (std::uint32_t line = 0; line < lines_.size(); ++line) {
    if (covers(line)) covered.push_back(line);
  }
  return covered;
}

bool Evidence::is_known(const Failure& failure) const {
  return contains(bugs, failure, &Bug::failure);
}

bool Evidence::try_input(const Trial& trial, std::uint64_t steps) {
  std::optional<Bug> bug = replay(session_, subject_, trial, steps);
  if (!bug) return false;
  if (bug->stems_from_a_guess) return true;
  const auto known = std::ranges::find(bugs, bug->failure, &Bug::failure);
  // Weighing takes runs, so it is spared where the input would lose whatever it weighs.
  if (known != bugs.end() && rank_of(bug->finding) >= rank_of(known->finding)) return true;
  weigh(session_, subject_, *bug);
  bug->finding.found_by = known == bugs.end() ? session_.strategy() : known->finding.found_by;
  const auto record = [&](Bug& kept) {
    if (session_.options.records_runs && kept.trial)
      kept.finding.steps = record_run(session_, subject_, *kept.trial, steps);
  };
  if (known == bugs.end()) {
    if (session_.options.on_bug) session_.options.on_bug(bug->finding);
    save_input(session_, trial, /*fails=*/true);
    record(bugs.emplace_back(std::move(*bug)));
  } else if (rank_of(bug->finding) < rank_of(known->finding)) {
    save_input(session_, trial, /*fails=*/true);
    record(*bug);
    *known = std::move(*bug);
  }
  return true;
}

std::optional<Doubt> Evidence::confirm(const Harness& harness, const Leaf& leaf,
                                       const Failure& failure) {
  if (is_known(failure)) {
    // The path that was found first is seldom the shortest.
    if (++failed_replays_[failure] > kRivalInputs) return std::nullopt;
    const std::vector<const SymbolicInput*> unknowns = harness.unknowns(leaf.state);
    if (const auto model = model_to_replay(session_.machine, leaf.state, unknowns)) {
      try_input({subject_, unknowns, *model}, 4 * leaf.state.steps + kSpareReplaySteps);
    }
    return std::nullopt;
  }
  const std::string what = failure.exception.empty()
                               ? fmt::format("a broken {}", result::name_of(failure.kind))
                               : failure.exception;
  unsigned& failed = failed_replays_[failure];
  if (failed < kMostFailedReplays) {
    const std::vector<const SymbolicInput*> unknowns = harness.unknowns(leaf.state);
    const std::optional<Model> model = model_to_replay(session_.machine, leaf.state, unknowns);
    if (!model) {
      ++failed;
      return Doubt{result::Reason::kSolver, fmt::format("the solver could not rule out {}", what),
                   failure.where};
    }
    if (try_input({subject_, unknowns, *model}, 4 * leaf.state.steps + kSpareReplaySteps)) {
      if (is_known(failure)) {
        if (leaf.state.steps <= kStepsOfAKeptPath) bugs.back().path = leaf.state.path;
        return std::nullopt;
      }
      misfits_.insert(failure);
    }
    ++failed;
  }
  if (misfits_.contains(failure)) {
    return Doubt{
        result::Reason::kApproximate,
        fmt::format("a guessed type leads to {}; annotate it, or pass --input NAME:TYPE", what),
        failure.where};
  }
  if (failure.exception == "RecursionError") {
    return Doubt{result::Reason::kBound, "the recursion passes 1,000 frames on large inputs",
                 failure.where};
  }
  if (std::optional<Doubt> doubt = doubt_from_notes(leaf.state, Note::Kind::kAbstraction))
    return doubt;
  return doubt_from_notes(leaf.state, Note::Kind::kOverApproximation)
      .value_or(Doubt{result::Reason::kApproximate,
                      fmt::format("{} was neither reproduced nor ruled out", what), failure.where});
}

std::optional<Doubt> Evidence::examine(const Harness& harness, const Leaf& leaf) {
  const Ending& ending = leaf.ending;
  if (ending.is(Ending::Kind::kInfeasible)) return std::nullopt;
  // A constructor that breaks a contract only fails to make an input.
  const std::optional<Failure> failure =
      harness.was_called(leaf) ? failure_of(session_, subject_, leaf) : std::nullopt;
  const bool matters =
      failure || ending.is(Ending::Kind::kUnsupported) || ending.is(Ending::Kind::kCut);
  if (matters && !leaf.state.path.model() && is_ruled_out(session_.machine, leaf))
    return std::nullopt;

  const bool is_rejected = !harness.was_called(leaf) ||
                           breaks_leading_assert(session_, subject_, leaf) ||
                           (ending.is(Ending::Kind::kExcluded) && !ending.where.code);
  if (!is_rejected) {
    meets_precondition = true;
    ++paths;
    if (auto waiver = waiver_of(session_, subject_, leaf)) assumptions.insert(*std::move(waiver));
  }
  for (Note& note : leaf.state.notes.of_kind(Note::Kind::kAssumption))
    assumptions.insert(std::move(note.text));
  if (ending.is(Ending::Kind::kUnsupported)) {
    const NotModelled obstacle{obstacle_in(subject_, leaf),
                               ending.where.code ? ending.where : subject_.location()};
    if (on_obstacle) on_obstacle(obstacle);
    if (leaf.stage() >= subject_.inputs.size() + subject_.histories.size()) {
      if (!unsupported) unsupported = obstacle;
    } else {
      // Other ways to make the inputs may get through.
      if (!obstacle_to_inputs) obstacle_to_inputs = obstacle;
      return Doubt{result::Reason::kApproximate, obstacle.what, obstacle.where};
    }
  }
  if (ending.is(Ending::Kind::kCut))
    return Doubt{result::Reason::kBound, "cut " + ending.message, ending.where};
  if (failure) {
    if (std::optional<Doubt> doubt = confirm(harness, leaf, *failure)) return doubt;
  }
  return doubt_from_notes(leaf.state, Note::Kind::kUnderApproximation);
}

}  // namespace everypath
