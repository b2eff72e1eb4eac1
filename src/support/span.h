#pragma once

#include <compare>
#include <cstdint>

namespace everypath {

/// A stretch of source text. Lines and columns count from 1, columns in code points.
struct Span {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t end_line = 0;
  std::uint32_t end_column = 0;  // one past the last character

  friend auto operator<=>(const Span&, const Span&) = default;
};

}  // namespace everypath
