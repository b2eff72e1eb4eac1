#include "cli/workers/job.h"

#include <cstddef>
#include <set>
#include <utility>
#include <vector>

namespace everypath::cli {

void keep_best_inputs(std::vector<SavedInput>& inputs) {
  constexpr std::size_t kMostFailing = 16;
  constexpr std::size_t kMostInputs = 80;
  std::set<std::string> seen;
  std::vector<SavedInput> kept;
  for (const bool fails : {true, false}) {
    for (const SavedInput& input : inputs) {
      if (input.fails == fails && kept.size() < (fails ? kMostFailing : kMostInputs) &&
          seen.insert(input.bytes).second)
        kept.push_back(input);
    }
  }
  inputs = std::move(kept);
}

}  // namespace everypath::cli
