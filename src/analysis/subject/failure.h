#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/subject/plan.h"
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

/// Whether the failure may only show that a type was guessed wrongly.
bool may_stem_from_a_guess(const Subject& subject, const Failure& failure);

/// The finding for a failing path, without inputs.
result::Finding describe(Session& session, const Subject& subject, const Failure& failure,
                         const Leaf& leaf);

/// Concrete values for all that a run depends on, as literals.
struct Trial {
  /// `unknowns` are the subject's inputs and then its choices.
  Trial(const Subject& subject, const std::vector<const Origin*>& unknowns, const Model& model);

  std::vector<std::string> inputs;
  std::vector<std::string> choices;
  bool is_modest = true;
};

struct Bug {
  Failure failure;
  result::Finding finding;
  Path path = {};  // that led to the input; empty if it was a guess
};

/// Runs the subject on the literals that a report would show. Gives a bug only if that run fails,
/// within `steps`, and rests on nothing approximate.
std::optional<Bug> replay(Session& session, const Subject& subject, const Trial& trial,
                          std::uint64_t steps);

}  // namespace everypath
