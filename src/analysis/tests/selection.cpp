#include "analysis/tests/selection.h"

#include <algorithm>
#include <map>

namespace everypath {
namespace {

std::size_t size_of_inputs(const Candidate* candidate) {
  std::size_t size = 0;
  for (const std::string& input : candidate->inputs) size += input.size();
  return size;
}

}  // namespace

std::vector<const Candidate*> select_tests(const std::vector<Candidate>& candidates,
                                           bool keeps_paths) {
  std::vector<const Candidate*> chosen;
  std::map<Feat, unsigned> feats;
  std::map<std::optional<Failure>, unsigned> mishaps;
  for (const Candidate& candidate : candidates) {
    chosen.push_back(&candidate);
    for (const Feat& feat : candidate.feats) ++feats[feat];
    ++mishaps[candidate.mishap];
  }
  std::ranges::stable_sort(chosen, {}, size_of_inputs);

  // The largest go first, each unless it is the last to have something.
  for (std::size_t at = chosen.size(); at-- > 0;) {
    const Candidate& candidate = *chosen[at];
    const auto is_last = [&](const Feat& feat) { return feats[feat] == 1; };
    if ((keeps_paths && candidate.is_path) || mishaps[candidate.mishap] == 1 ||
        std::ranges::any_of(candidate.feats, is_last)) {
      continue;
    }
    for (const Feat& feat : candidate.feats) --feats[feat];
    --mishaps[candidate.mishap];
    chosen[at] = nullptr;
  }
  std::erase(chosen, nullptr);
  return chosen;
}

}  // namespace everypath
