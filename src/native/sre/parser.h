#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "native/sre/expression.h"
#include "support/python_version.h"

namespace everypath::sre {

struct ParseOptions {
  std::int64_t flags = 0;
  bool is_bytes = false;
  PythonVersion python;
  /// Given for a pattern that `re._parser` has accepted and the prelude has written out again.
  /// There the name of a group is its number.
  std::optional<std::uint32_t> numbered_groups;
};

/// Reads the patterns that every version of CPython reads alike and without a warning.
/// It gives nothing for any other, which is left to `re._parser`.
std::optional<SyntaxTree> parse(std::u32string_view pattern, const ParseOptions& options);

}  // namespace everypath::sre
