#include "term/evaluation/interval.h"

#include <algorithm>
#include <array>

namespace everypath {
namespace {

using End = std::optional<std::int64_t>;
__extension__ using Wide = __int128;

/// Stands for an unbounded end. It is beyond the product of any two finite ones.
constexpr Wide kEndless = (Wide{1} << 126) + 1;

Wide wide_lower(const Interval& interval) { return interval.lower ? *interval.lower : -kEndless; }
Wide wide_upper(const Interval& interval) { return interval.upper ? *interval.upper : kEndless; }

Wide multiply_ends(Wide left, Wide right) {
  const auto is_endless = [](Wide end) { return end == kEndless || end == -kEndless; };
  if (left == 0 || right == 0) return 0;
  if (!is_endless(left) && !is_endless(right)) return left * right;
  return (left < 0) == (right < 0) ? kEndless : -kEndless;
}

End narrow_lower(Wide end) {
  if (end < INT64_MIN) return std::nullopt;
  return static_cast<std::int64_t>(std::min<Wide>(end, INT64_MAX));
}

End narrow_upper(Wide end) {
  if (end > INT64_MAX) return std::nullopt;
  return static_cast<std::int64_t>(std::max<Wide>(end, INT64_MIN));
}

}  // namespace

Interval intersection(const Interval& left, const Interval& right) {
  return {narrow_lower(std::max(wide_lower(left), wide_lower(right))),
          narrow_upper(std::min(wide_upper(left), wide_upper(right)))};
}

Interval hull(const Interval& left, const Interval& right) {
  return {narrow_lower(std::min(wide_lower(left), wide_lower(right))),
          narrow_upper(std::max(wide_upper(left), wide_upper(right)))};
}

Interval operator+(const Interval& left, const Interval& right) {
  Interval sum;
  if (left.lower && right.lower) sum.lower = narrow_lower(Wide{*left.lower} + *right.lower);
  if (left.upper && right.upper) sum.upper = narrow_upper(Wide{*left.upper} + *right.upper);
  return sum;
}

Interval operator*(const Interval& left, const Interval& right) {
  if (left.point() == 1 && !right.is_empty()) return right;
  if (left.point() == -1 && !right.is_empty()) return -right;
  const std::array corners = {multiply_ends(wide_lower(left), wide_lower(right)),
                              multiply_ends(wide_lower(left), wide_upper(right)),
                              multiply_ends(wide_upper(left), wide_lower(right)),
                              multiply_ends(wide_upper(left), wide_upper(right))};
  const auto [least, greatest] = std::minmax_element(corners.begin(), corners.end());
  return {narrow_lower(*least), narrow_upper(*greatest)};
}

Interval operator-(const Interval& interval) {
  return {narrow_lower(-wide_upper(interval)), narrow_upper(-wide_lower(interval))};
}

}  // namespace everypath
