#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "term/table.h"
#include "term/term.h"

/// What CPython 3.11 knows about characters, for constant and symbolic code points alike.
namespace everypath {

/// Most are named after the method of `str` that tests them on one character.
enum class Property : std::uint8_t {
  kAlnum,
  kAlpha,
  kDecimal,
  kDigit,
  kNumeric,
  kSpace,
  kPrintable,
  kLower,
  kUpper,
  kTitle,  // upper case or title case
  kIdentifierStart,
  kIdentifierPart,
  kCaseIgnorable,
};

enum class Case : std::uint8_t { kLower, kUpper, kTitle, kFold };

inline constexpr std::int32_t kLastCodePoint = 0x10FFFF;
inline constexpr std::int32_t kLastAscii = 0x7F;

Bool has_property(const Int& letter, Property property);
/// From 0 to 9 for a decimal digit of any script, else -1.
Int decimal_value(const Int& letter);

/// A character becomes one, two or three when its case changes.
struct Recased {
  Int first;
  Int second;  // zero if there is none
  Int third;   // zero if there is none
};
Recased recase(const Int& letter, Case to);
/// In order, the characters whose `first` is another.
std::vector<char32_t> letters_changed_by(Case to);
bool is_printable(char32_t letter);

/// Python for a lookup in one of these tables, where `{0}` stands for a str of one character.
/// For a property it is a bool.
std::string_view python_for_lookup(const Table& table);

}  // namespace everypath
