#include "unparse/expressions/slices.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "term/inspect.h"

namespace everypath::unparse {
namespace {

constexpr std::size_t kMostCases = 12;
constexpr std::size_t kLargestUnfolded = 400;

/// Some of what `number` can be once the choices in it are made.
std::vector<Int> cases_of(const Int& number) {
  const LinearForm form = linear_form(number);
  std::vector<Int> cases{form.constant};
  for (const auto& [coefficient, term] : form.summands) {
    std::vector<Int> options{term};
    if (op_of(term) == Op::kSelect) {
      options = cases_of(Int(operands_of(term)[1]));
      for (Int& other : cases_of(Int(operands_of(term)[2]))) options.push_back(std::move(other));
    }
    std::vector<Int> extended;
    TermSet seen;
    for (const Int& so_far : cases) {
      for (const Int& option : options) {
        const Int total = so_far + coefficient * option;
        if (seen.size() < kMostCases && seen.insert(total).second) extended.push_back(total);
      }
    }
    cases = std::move(extended);
  }
  return cases;
}

/// What may have been written for a bound that comes to `position`, the simplest first.
std::vector<Int> candidates_for(const Int& position, const Int& size) {
  std::vector<Int> candidates;
  TermSet seen;
  for (const Int& value : cases_of(position)) {
    const Int from_end = value - size;
    const bool counts_back =
        linear_form(from_end).summands.size() < linear_form(value).summands.size();
    const Int& written = counts_back ? from_end : value;
    if (seen.insert(written).second) candidates.push_back(written);
  }
  std::ranges::sort(candidates, [](const Int& left, const Int& right) {
    return size_of(left) != size_of(right) ? size_of(left) < size_of(right) : precedes(left, right);
  });
  return candidates;
}

Int clamped(const Int& bound, const Int& size) {
  return select(bound < 0, max(bound + size, 0), min(bound, size));
}

}  // namespace

SliceBounds simplest_bounds(const Knowledge& knowledge, const Int& size, const Int& start,
                            const Int& count) {
  const Int end = start + count;
  SliceBounds bounds{start, end};
  if (size_of(start) + size_of(count) > kLargestUnfolded) return bounds;

  const auto picks_right = [&](const Int& low, const Int& high) {
    return knowledge.entails(select(count > 0, low == start && high == end, high <= low));
  };
  if (same(start, Int(0))) {
    bounds.low.reset();
  } else if (!start.is_constant()) {
    for (const Int& low : candidates_for(start, size)) {
      if (!knowledge.entails(clamped(low, size) == clamped(start, size))) continue;
      bounds.low = low;
      break;
    }
  }
  const Int low = clamped(bounds.low.value_or(0), size);
  if (picks_right(low, size)) return {bounds.low, std::nullopt};
  for (const Int& high : candidates_for(end, size)) {
    if (picks_right(low, clamped(high, size))) return {bounds.low, high};
  }
  return bounds;
}

}  // namespace everypath::unparse
