#include "cli/arguments/suggest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>

namespace everypath::cli {
namespace {

/// Insertions, deletions, replacements, and swaps of neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const std::size_t replaced = cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, replaced});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[from.size()][to.size()];
}

}  // namespace

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
  constexpr std::size_t kLongestWord = 200;
  if (word.size() > kLongestWord) return "";
  std::string best;
  // A slip leaves something of the word.
  std::size_t best_distance = std::min(std::max<std::size_t>(word.size() / 3, 1) + 1, word.size());
  for (const std::string& candidate : candidates) {
    const bool is_part = word.size() >= 3 && candidate.find(word) != std::string::npos;
    const std::size_t distance =
        std::min(edit_distance(word, candidate), is_part ? word.size() / 3 : std::string::npos);
    if (distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string advice(std::string_view word, const std::vector<std::string>& candidates,
                   std::string_view otherwise) {
  const std::string best = nearest(word, candidates);
  return best.empty() ? fmt::format("; {}", otherwise) : fmt::format("; did you mean `{}`?", best);
}

std::string advice(std::string_view word, const std::vector<std::string>& candidates) {
  return advice(word, candidates, fmt::format("choose from {}", fmt::join(candidates, ", ")));
}

}  // namespace everypath::cli
