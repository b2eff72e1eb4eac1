#include "analysis/check/exhaustion.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "analysis/inputs/annotations.h"
#include "analysis/workers.h"

namespace everypath {
namespace {

constexpr std::size_t kWantedUnits = 256;
constexpr std::uint32_t kLongestPrefix = 64;

/// What came of one unit. It holds no term, so it may leave its thread.
struct UnitOutcome {
  bool is_closed = false;
  std::uint64_t paths = 0;
  bool meets_precondition = false;
  std::set<std::string> assumptions;
  std::vector<Bug> bugs;
  std::optional<Coverage> coverage;
};

class UnitRunner {
 public:
  UnitRunner(const Session& parent, const Target& target, std::uint64_t work_of_a_unit)
      : work_of_a_unit_(work_of_a_unit),
        session_(parent.workspace, parent.options),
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

  /// The same in two runners only if they have made the same units.
  [[nodiscard]] std::vector<std::size_t> fingerprint() const {
    std::vector<std::size_t> hashes;
    for (const State& unit : units_) {
      hashes.push_back(unit.path.size());
      for (const Fact& fact : unit.path.facts()) hashes.push_back(fact.condition.hash());
    }
    return hashes;
  }

  [[nodiscard]] std::size_t units() const { return units_.size(); }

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

  static UnitOutcome outcome(bool is_closed, const Evidence& evidence) {
    std::vector<Bug> bugs;
    for (const Bug& bug : evidence.bugs) bugs.push_back({bug.failure, bug.finding});  // no path
    return {is_closed,       evidence.paths,   evidence.meets_precondition, evidence.assumptions,
            std::move(bugs), evidence.coverage};
  }

  std::uint64_t work_of_a_unit_;
  Session session_;
  Subject subject_;
  Harness harness_;
  Prover checker_;  // it abstracts only what is trusted
  std::vector<State> units_;
};

/// All that one thread has done.
struct Shift {
  UnitOutcome of_splitting;
  std::vector<std::size_t> fingerprint;
  std::size_t units = 0;
  std::map<std::size_t, UnitOutcome> of_units;
};

/// Hands out the units in order, until one has not been closed.
struct UnitQueue {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> is_stopped = false;
};

void work_a_shift(UnitRunner& runner, UnitQueue& queue, Shift& shift) {
  shift.of_splitting = runner.split();
  shift.fingerprint = runner.fingerprint();
  shift.units = runner.units();
  while (shift.of_splitting.is_closed && !queue.is_stopped) {
    const std::size_t unit = queue.next++;
    if (unit >= shift.units) return;
    if (!(shift.of_units[unit] = runner.run(unit)).is_closed) queue.is_stopped = true;
  }
}

bool take_in(const UnitOutcome& outcome, Evidence& evidence, ProofAttempt& proof) {
  evidence.paths += outcome.paths;
  evidence.meets_precondition = evidence.meets_precondition || outcome.meets_precondition;
  if (outcome.coverage) evidence.coverage.include(*outcome.coverage);
  evidence.bugs.insert(evidence.bugs.end(), outcome.bugs.begin(), outcome.bugs.end());
  proof.assumptions.insert(outcome.assumptions.begin(), outcome.assumptions.end());
  return outcome.is_closed;
}

}  // namespace

ProofAttempt exhaust(Session& session, const Target& target, Evidence& evidence,
                     std::uint64_t work_of_a_unit) {
  std::vector<Shift> shifts(std::clamp<std::size_t>(session.options.jobs, 1, kWantedUnits));
  UnitQueue queue;
  for_each_index(shifts.size(), session.options.jobs, [&](std::size_t index) {
    UnitRunner runner(session, target, work_of_a_unit);
    work_a_shift(runner, queue, shifts[index]);
  });

  ProofAttempt proof;
  Shift& all = shifts.front();
  for (Shift& shift : std::span(shifts).subspan(1)) {
    if (shift.fingerprint != all.fingerprint) return proof;
    all.of_units.merge(shift.of_units);
  }
  const std::uint64_t paths_before = std::exchange(evidence.paths, 0);
  proof.holds = take_in(all.of_splitting, evidence, proof);
  for (std::size_t unit = 0; proof.holds && unit < all.units; ++unit) {
    proof.holds = take_in(all.of_units[unit], evidence, proof);
  }
  if (!proof.holds) evidence.paths = std::max(evidence.paths, paths_before);
  return proof;
}

}  // namespace everypath
