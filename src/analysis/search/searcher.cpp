#include "analysis/search/searcher.h"

#include <algorithm>
#include <utility>

namespace everypath {
namespace {

/// `--unroll` is meant for the user's loops. Those of the prelude must get through a short input.
constexpr std::uint32_t kLeastUnrollInThePrelude = 16;

std::optional<ConcolicGuide> guide_for(Session& session, const Subject& subject,
                                       const SearchProblem& problem,
                                       std::optional<std::uint64_t> pinning_seed) {
  if (!pinning_seed && session.options.mode != Options::Mode::kConcolic) return std::nullopt;
  return ConcolicGuide(session, subject, problem.roots(),
                       pinning_seed.value_or(session.options.seed));
}

Policy search_policy(const Options& options, SearchProblem& problem,
                     std::optional<ConcolicGuide>& guide, bool pins_operands) {
  Policy policy = problem.policy();
  policy.bounds.forks = options.max_forks.value_or(Bounds::kNone);
  if (options.unroll) {
    policy.bounds.unroll = *options.unroll;
    policy.bounds.prelude_unroll = std::max(*options.unroll, kLeastUnrollInThePrelude);
  }
  if (guide)
    guide->lead(policy, pins_operands ? Options::Nonlinear::kConcretize : options.nonlinear);
  return policy;
}

}  // namespace

Searcher::Searcher(Session& session, const Subject& subject, std::unique_ptr<SearchProblem> problem,
                   Deepening::Order order, std::optional<std::uint64_t> pinning_seed)
    : problem_(std::move(problem)),
      guide_(guide_for(session, subject, *problem_, pinning_seed)),
      paths_(session.machine, problem_->script(),
             search_policy(session.options, *problem_, guide_, pinning_seed.has_value()),
             problem_->start(), guide_ ? Deepening::Order::kDepthFirst : order) {}

void Searcher::follow_some_input() {
  if (const std::optional<Leaf> leaf = paths_.next()) problem_->examine(*leaf, false);
}

}  // namespace everypath
