#pragma once

#include <compare>
#include <cstdint>

namespace everypath {

/// A way in which CPython has changed, by the version 3.`since` that brought it.
/// `support/python_rules.h` names them.
struct PythonRule {
  std::uint16_t since;
};

/// A release of CPython. The default stands in where no interpreter is found.
struct PythonVersion {
  std::uint16_t major = 3;
  std::uint16_t minor = 11;
  std::uint16_t micro = 7;

  /// A release before the oldest that is known gets that one's rules, and likewise past the newest.
  [[nodiscard]] constexpr bool has(PythonRule rule) const {
    return major > 3 || (major == 3 && minor >= rule.since);
  }

  friend auto operator<=>(const PythonVersion&, const PythonVersion&) = default;
};

inline constexpr PythonVersion kOldestPython{3, 11, 0};
inline constexpr PythonVersion kNewestPython{3, 15, 0};

}  // namespace everypath
