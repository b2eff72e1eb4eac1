#include "report/findings.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <utility>

namespace everypath::report {
namespace {

auto rank_of(const result::Finding& finding) {
  return std::tuple(!finding.inputs, !finding.weight.is_high(), finding.call.size());
}

}  // namespace

std::vector<DistinctFinding> distinct_findings(const std::vector<result::Check>& checks) {
  std::vector<DistinctFinding> distinct;
  std::map<std::tuple<std::string, Span, result::FindingKind, std::string>, std::size_t> positions;
  for (const result::Check& check : checks) {
    for (const result::Finding& finding : check.findings) {
      const auto [position, is_new] = positions.try_emplace(
          {finding.place.file, finding.place.span, finding.kind, finding.exception},
          distinct.size());
      // Each override breaks an inherited clause in its own way.
      const bool is_at_a_clause = finding.kind != result::FindingKind::kException &&
                                  finding.kind != result::FindingKind::kPrecondition &&
                                  finding.kind != result::FindingKind::kTermination;
      if (is_new || is_at_a_clause) {
        distinct.push_back({&check, &finding, {}});
        continue;
      }
      DistinctFinding& known = distinct[position->second];
      const bool is_better = rank_of(finding) < rank_of(*known.finding);
      known.others.push_back(is_better ? std::exchange(known.check, &check) : &check);
      if (is_better) known.finding = &finding;
    }
  }
  std::ranges::stable_partition(
      distinct, [](const DistinctFinding& each) { return each.finding->weight.is_high(); });
  return distinct;
}

}  // namespace everypath::report
