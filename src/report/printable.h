#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace everypath::report {

/// `text` on one line and harmless: control characters, line breaks, direction overrides and lone
/// surrogates become Python escapes, and malformed bytes U+FFFD.
std::string printable(std::string_view text);

/// A path as it stands in a URI.
std::string percent_encoded(std::string_view path);

/// The columns that a terminal gives to printable text.
std::size_t display_width(std::string_view text);

/// `text` with spaces after it, up to `width` columns.
std::string padded(std::string_view text, std::size_t width);

/// Printable text in lines of at most `width` characters, broken before an "and" or else at a
/// space, where there is one.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

}  // namespace everypath::report
