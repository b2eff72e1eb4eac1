#include "analysis/tests/selection.h"

#include <algorithm>
#include <map>
#include <utility>

namespace everypath {

std::vector<Candidate> select_tests(std::vector<Candidate> candidates, bool keeps_paths) {
  std::map<Feat, unsigned> feats;
  std::map<std::optional<Failure>, unsigned> mishaps;
  for (const Candidate& candidate : candidates) {
    for (const Feat& feat : candidate.feats) ++feats[feat];
    ++mishaps[candidate.mishap];
  }
  std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) {
    return std::pair(candidate.is_doubtful, candidate.size());
  });

  // The largest go first, each unless it is the last to have something.
  for (auto candidate = candidates.end(); candidate != candidates.begin();) {
    --candidate;
    const bool is_due = (keeps_paths && candidate->source == Candidate::Source::kPath) ||
                        mishaps[candidate->mishap] == 1;
    const auto is_last = [&](const Feat& feat) { return feats[feat] == 1; };
    if ((is_due && !candidate->is_doubtful) || std::ranges::any_of(candidate->feats, is_last))
      continue;
    for (const Feat& feat : candidate->feats) --feats[feat];
    --mishaps[candidate->mishap];
    candidate = candidates.erase(candidate);
  }
  return candidates;
}

}  // namespace everypath
