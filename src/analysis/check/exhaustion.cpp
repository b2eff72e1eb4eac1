#include "analysis/check/exhaustion.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "analysis/inputs/annotations.h"
#include "environment/observations.h"
#include "workers/codec.h"
#include "workers/supervisor.h"

namespace everypath {
namespace {

constexpr std::size_t kWantedUnits = 256;
constexpr std::uint32_t kLongestPrefix = 64;

/// What came of one unit. It holds no term, so it may leave its process.
struct UnitOutcome {
  bool is_closed = false;
  std::uint64_t paths = 0;
  bool meets_precondition = false;
  std::set<std::string> assumptions;
  std::vector<std::uint32_t> covered_lines;
  environment::Observations observations;  // those that a worker has made
};

/// A worker has no way to tell of a bug, and leaves it to its parent to find again.
Options without_listener(Options options) {
  options.on_bug = nullptr;
  return options;
}

class UnitRunner {
 public:
  UnitRunner(const Session& parent, const Target& target, std::uint64_t work_of_a_unit)
      : work_of_a_unit_(work_of_a_unit),
        options_(without_listener(parent.options)),
        session_(parent.workspace, options_),
        subject_(load(parent, target)),
        harness_(session_, subject_),
        checker_({}, signatures_in(session_, subject_)) {
    harness_.make_symbolic_inputs();
    harness_.assume_preconditions();
    harness_.call_and_check();
  }

  /// Makes the units. The outcome is that of the paths that end on the way.
  UnitOutcome split() {
    Evidence evidence(session_, subject_);
    units_ = {harness_.start()};
    for (std::uint32_t forks = 1; forks <= kLongestPrefix && units_.size() < kWantedUnits;
         ++forks) {
      for (State& unit : std::exchange(units_, {})) {
        if (!follow(std::move(unit), forks, evidence)) return outcome(false, evidence);
      }
    }
    return outcome(true, evidence);
  }

  [[nodiscard]] std::size_t units() const { return units_.size(); }
  [[nodiscard]] const std::vector<Bug>& bugs() const { return bugs_; }

  UnitOutcome run(std::size_t unit) {
    Evidence evidence(session_, subject_);
    return outcome(follow(std::move(units_[unit]), Bounds::kNone, evidence), evidence);
  }

 private:
  Subject load(const Session& parent, const Target& target) {
    session_.late_imports = parent.late_imports;
    Subject subject = load_subject(session_, target);
    session_.budget = parent.budget;
    declare_inputs(session_, subject, kAllCircumstances);
    return subject;
  }

  /// Gives whether every path ends well, or becomes a unit after so many forks.
  bool follow(State start, std::uint32_t forks, Evidence& evidence) {
    Search search(session_.machine, harness_.script(), proof_policy(session_, harness_, checker_));
    search.policy().bounds.forks = forks;
    search.policy().observer = &evidence.coverage;
    search.add(std::move(start));
    const std::uint64_t until = session_.machine.work() + work_of_a_unit_;
    while (!search.is_done()) {
      Leaf leaf = search.next();
      if (leaf.ending.is(Ending::Kind::kCut) && leaf.state.forks >= forks) {
        units_.push_back(std::move(leaf.state));
      } else if (evidence.examine(harness_, leaf) || !evidence.bugs.empty() ||
                 evidence.unsupported || session_.machine.work() > until) {
        return false;
      }
    }
    return true;
  }

  UnitOutcome outcome(bool is_closed, const Evidence& evidence) {
    for (const Bug& bug : evidence.bugs) bugs_.push_back({bug.failure, bug.finding});  // no path
    return {is_closed, evidence.paths, evidence.meets_precondition, evidence.assumptions,
            evidence.coverage.lines()};
  }

  std::uint64_t work_of_a_unit_;
  Options options_;
  Session session_;
  Subject subject_;
  Harness harness_;
  Prover checker_;  // it abstracts only what is trusted
  std::vector<State> units_;
  std::vector<Bug> bugs_;
};

/// The units that forked copies of the runner close. They take them in order, until one is not.
std::map<std::size_t, UnitOutcome> close_in_workers(UnitRunner& runner, const Session& session) {
  const auto work = [&](std::string_view request, const workers::Reporter& /*report*/) {
    const environment::Recording recording;
    UnitOutcome outcome = runner.run(workers::decode<std::size_t>(request));
    outcome.observations = recording.observations();
    return workers::encode(outcome);
  };
  workers::Supervisor supervisor({work}, session.options.jobs);
  std::map<std::size_t, UnitOutcome> closed;
  bool is_stopped = false;
  for (std::size_t unit = 0; unit < runner.units(); ++unit) {
    supervisor.submit({
        .begin =
            [&, unit] { return is_stopped ? std::nullopt : std::optional(workers::encode(unit)); },
        .on_reply =
            [&, unit](std::string_view reply) {
              auto outcome = workers::decode<UnitOutcome>(reply);
              is_stopped = is_stopped || !outcome.is_closed;
              if (outcome.is_closed) closed[unit] = std::move(outcome);
            },
        .on_loss = [&](const workers::Loss& /*loss*/) { is_stopped = true; },
    });
  }
  try {
    while (!supervisor.is_idle()) {
      supervisor.wait();
      session.budget.check();
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the parent does the rest
  }
  return closed;
}

bool take_in(const UnitOutcome& outcome, Evidence& evidence, ProofAttempt& proof) {
  environment::observe_all(outcome.observations);
  evidence.paths += outcome.paths;
  evidence.meets_precondition = evidence.meets_precondition || outcome.meets_precondition;
  for (const std::uint32_t line : outcome.covered_lines) evidence.coverage.add(line);
  proof.assumptions.insert(outcome.assumptions.begin(), outcome.assumptions.end());
  return outcome.is_closed;
}

}  // namespace

ProofAttempt exhaust(Session& session, const Target& target, Evidence& evidence,
                     std::uint64_t work_of_a_unit) {
  UnitRunner runner(session, target, work_of_a_unit);
  std::vector<UnitOutcome> outcomes{runner.split()};
  std::map<std::size_t, UnitOutcome> closed;
  if (outcomes[0].is_closed && session.options.jobs > 1) closed = close_in_workers(runner, session);
  for (std::size_t unit = 0; outcomes.back().is_closed && unit < runner.units(); ++unit)
    outcomes.push_back(closed.contains(unit) ? std::move(closed[unit]) : runner.run(unit));

  ProofAttempt proof;
  const std::uint64_t paths_before = std::exchange(evidence.paths, 0);
  for (const UnitOutcome& outcome : outcomes) proof.holds = take_in(outcome, evidence, proof);
  for (const Bug& bug : runner.bugs()) {
    if (session.options.on_bug) session.options.on_bug(bug.finding);
    evidence.bugs.push_back(bug);
  }
  if (!proof.holds) evidence.paths = std::max(evidence.paths, paths_before);
  return proof;
}

}  // namespace everypath
