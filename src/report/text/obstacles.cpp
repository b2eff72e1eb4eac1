#include "report/text/obstacles.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "report/phrases.h"

namespace everypath::report {
namespace {

constexpr std::size_t kMostObstacles = 5;

struct Obstacle {
  std::string cause;
  const result::Check* example = nullptr;
  std::size_t count = 0;
};

/// An explanation without the places in it.
std::string cause_of(const result::Check& check) {
  if (check.verdict == result::Verdict::kUnknown && !check.reasons.empty()) {
    if (check.reasons[0] == result::Reason::kTimeout) return "out of time";
    if (check.reasons[0] == result::Reason::kMemory) return "out of memory";
  }
  std::string_view cause = check.explanation;
  if (cause.starts_with("no bug in ")) cause.remove_prefix(cause.find("; ") + 2);
  const std::size_t colon = cause.find(": ");
  if (colon != std::string_view::npos && colon > 0 && '0' <= cause[colon - 1] &&
      cause[colon - 1] <= '9')
    cause.remove_prefix(colon + 2);
  return std::string(
      cause.substr(0, std::min(cause.find(", via "), cause.find(", on import at "))));
}

std::string_view remedy_for(std::string_view cause) {
  constexpr auto kRemedies = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"out of time", "raise --budget or --timeout, or write an invariant"},
      {"out of memory", "raise --memory"},
      {"is not installed", "install it, or name another environment with --python"},
      {"C extension", "give the function that calls it a contract and the body `...`"},
      {"importing its module raises", "mend the import"},
      {"cannot be built", "annotate the parameter, or pass --input"},
      {"guess", "annotate the parameters"},
  });
  for (const auto& [phrase, remedy] : kRemedies) {
    if (cause.find(phrase) != std::string_view::npos) return remedy;
  }
  return "check that one for the details";
}

}  // namespace

void add_obstacles(Page& page, const std::vector<result::Check>& checks) {
  std::map<std::string, Obstacle> by_cause;
  for (const result::Check& check : checks) {
    if (check.verdict != result::Verdict::kUnknown &&
        check.verdict != result::Verdict::kUnsupported)
      continue;
    const std::string cause = cause_of(check);
    ++by_cause.try_emplace(cause, Obstacle{cause, &check}).first->second.count;
  }
  std::vector<Obstacle> obstacles;
  obstacles.reserve(by_cause.size());
  for (auto& [cause, obstacle] : by_cause) obstacles.push_back(std::move(obstacle));
  std::ranges::stable_sort(obstacles, std::greater(), &Obstacle::count);
  obstacles.resize(std::min(obstacles.size(), kMostObstacles));
  std::vector<Page::Row> rows;
  for (const Obstacle& obstacle : obstacles) {
    rows.push_back(
        {{fmt::format("{} {}", obstacle.count, name_of(*obstacle.example->verdict)), Ink::kYellow},
         {obstacle.cause}});
    rows.push_back({{},
                    {fmt::format("as in {}; {}", target_of(obstacle.example->subject),
                                 remedy_for(obstacle.cause)),
                     Ink::kFaint}});
  }
  page.table(rows).gap();
}

}  // namespace everypath::report
