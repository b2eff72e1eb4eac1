#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "support/python_version.h"
#include "term/folding/table.h"
#include "term/term.h"

/// What a version of CPython knows about characters, for constant and symbolic code points alike.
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

Bool has_property(const Int& letter, Property property, PythonVersion python);
/// From 0 to 9 for a decimal digit of any script, else -1.
Int decimal_value(const Int& letter, PythonVersion python);

/// A character becomes one, two or three when its case changes.
struct Recased {
  Int first;
  Int second;  // zero if there is none
  Int third;   // zero if there is none
};
Recased recase(const Int& letter, Case to, PythonVersion python);
/// In order, the characters whose `first` is another.
std::vector<char32_t> letters_changed_by(Case to, PythonVersion python);
bool is_printable(char32_t letter, PythonVersion python);

/// Each known version of CPython has its own edition of Unicode. They count from 0.
inline constexpr std::size_t kUnicodeEditions = kNewestPython.minor - kOldestPython.minor + 1;
std::size_t unicode_edition(PythonVersion python);

/// Python for a lookup in one of these tables, where `{0}` stands for a str of one character.
/// For a property it is a bool.
std::string_view python_for_lookup(const Table& table);

}  // namespace everypath
