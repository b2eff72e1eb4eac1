#include "analysis/tree/tree_search.h"

#include <algorithm>
#include <cstdint>

#include "analysis/drivers/proof_attempt.h"
#include "analysis/tree/inferred.h"

namespace everypath {
namespace {

constexpr std::uint32_t kDefaultUnroll = 8;
/// Each step is some nodes, so this is far more than anyone will look at.
constexpr std::uint64_t kStepsOfAPath = 20'000;

}  // namespace

TreeSearch::TreeSearch(Session& session, const Subject& subject,
                       const std::vector<result::Invariant>& inferred)
    : harness_(session, subject), search_(session.machine, harness_.script(), harness_.policy()) {
  harness_.make_symbolic_inputs();
  harness_.assume_preconditions();
  harness_.call();
  search_.add(harness_.start());

  const Options& options = session.options;
  const std::uint32_t unroll = options.unroll.value_or(kDefaultUnroll);
  Policy& policy = search_.policy();
  policy.bounds = {.unroll = unroll,
                   .prelude_unroll = std::max(unroll, kDefaultUnroll),
                   .forks = options.max_forks.value_or(Bounds::kNone),
                   .steps = kStepsOfAPath};
  if (std::optional<Abstractions> abstractions = abstractions_asked_for(options)) {
    add_inferred(session, inferred, *abstractions);
    policy.verifier = &prover_.emplace(*abstractions, signatures_in(session, subject));
    policy.collects_garbage = false;
  }
  if (options.mode == Options::Mode::kConcolic) {
    guide_.emplace(session, subject, harness_.roots(), options.seed)
        .lead(policy, options.nonlinear);
  }
}

}  // namespace everypath
