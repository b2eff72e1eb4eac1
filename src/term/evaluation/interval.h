#pragma once

#include <cstdint>
#include <optional>

namespace everypath {

/// The integers from `lower` to `upper`, both included. A missing end is unbounded.
struct Interval {
  std::optional<std::int64_t> lower;
  std::optional<std::int64_t> upper;

  [[nodiscard]] bool is_empty() const { return lower && upper && *lower > *upper; }
  [[nodiscard]] bool is_at_least(std::int64_t bound) const { return lower && *lower >= bound; }
  [[nodiscard]] bool is_at_most(std::int64_t bound) const { return upper && *upper <= bound; }
  [[nodiscard]] bool contains(std::int64_t value) const {
    return (!lower || *lower <= value) && (!upper || value <= *upper);
  }
  /// The only member, if there is exactly one.
  [[nodiscard]] std::optional<std::int64_t> point() const {
    return lower == upper ? lower : std::nullopt;
  }
  [[nodiscard]] std::int64_t nearest_to_zero() const {
    if (is_at_least(0)) return *lower;
    return is_at_most(0) ? *upper : 0;
  }
  friend bool operator==(const Interval&, const Interval&) = default;
};

Interval intersection(const Interval& left, const Interval& right);
/// The smallest interval that holds both.
Interval hull(const Interval& left, const Interval& right);

/// Arithmetic on all members. An end that would overflow becomes unbounded.
Interval operator+(const Interval& left, const Interval& right);
Interval operator*(const Interval& left, const Interval& right);
Interval operator-(const Interval& interval);

}  // namespace everypath
