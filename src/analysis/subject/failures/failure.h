#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/subject/harness.h"
#include "proof/clauses.h"
#include "proof/cycle_watch.h"
#include "result/check.h"

namespace everypath {

/// A way to fail, apart from the inputs that lead there. A report has one finding for each.
struct Failure {
  result::FindingKind kind = result::FindingKind::kException;
  std::string exception;
  Location where;

  friend auto operator<=>(const Failure&, const Failure&) = default;
};

/// How a path fails, if its ending counts as a failure of the subject.
std::optional<Failure> failure_of(Session& session, const Subject& subject, const Leaf& leaf);

/// If the path would fail but for a `# everypath: ignore`, the assumption that this makes.
std::optional<std::string> waiver_of(Session& session, const Subject& subject, const Leaf& leaf);

/// Whether the path fails an opening assert that the options make a precondition.
bool breaks_leading_assert(const Session& session, const Subject& subject, const Leaf& leaf);

/// The finding for a failing path, without inputs.
result::Finding describe(Session& session, const Subject& subject, const Failure& failure,
                         const Leaf& leaf);

/// Whether a run that never ends is a failure. minipy, SIMPL and `--no-infer` ask only for partial
/// correctness.
bool fails_if_endless(const Session& session, const Subject& subject);

/// Checks the clauses of a concrete run, and ends one that would go round for ever. A function
/// whose body is `...` is written elsewhere, so no run gets past a call of it.
class ReplayChecker final : public ClauseChecker {
 public:
  ReplayChecker(const Session& session, const Subject& subject)
      : watches_cycles_(fails_if_endless(session, subject)) {}

  std::optional<Value> on_entry(Machine& machine) override;
  void on_loop_head(Machine& machine, std::size_t loop) override;

 private:
  bool watches_cycles_;
  CycleWatch cycles_;
};

/// The subject, ready to run on a trial, which must outlive it.
struct ConcreteCall {
  ConcreteCall(Session& session, const Subject& subject, const Trial& trial, std::uint64_t steps);

  /// Nothing if the run forks.
  std::optional<Leaf> run(Machine& machine);

  Harness harness;
  ReplayChecker checker;
  Policy policy;
};

struct Bug {
  Failure failure;
  result::Finding finding;
  /// Whether the failure may only show that a type was guessed wrongly. Then it is no finding.
  bool stems_from_a_guess = false;
  std::optional<Trial> trial = {};
  std::optional<Leaf> leaf = {};  // where the run of that trial has ended
  Path path = {};                 // that led to the input; empty if it was a random one
};

/// No call can put the name of a parameter among the keys of `**kwargs`.
bool has_clashing_keyword(const Subject& subject, const Trial& trial);

/// Runs the subject on the inputs that a report would show. Gives a bug only if that run fails,
/// within `steps`, and rests on nothing approximate. Its finding is not yet weighed.
std::optional<Bug> replay(Session& session, const Subject& subject, Trial trial,
                          std::uint64_t steps);

}  // namespace everypath
