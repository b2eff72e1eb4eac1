#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// The Unicode Character Database, in each version that some CPython has.
namespace everypath::ucd {

struct Character {
  // Arrays, since a table of pointers would have to be relocated at each start.
  char category[3];
  char bidirectional[4];
  char east_asian_width[3];
  std::uint8_t combining;
  std::int8_t decimal;  // -1 if it has none
  std::int8_t digit;    // -1 if it has none
  std::optional<double> numeric;
  bool is_mirrored;
  bool is_named;

  [[nodiscard]] bool is_assigned() const { return std::string_view(category) != "Cn"; }
};

/// `version` reads like "14.0.0". Null if there is no table for it.
const Character* character(std::string_view version, char32_t code);

/// The name in the newest version, or nothing. A name never changes once it is given.
std::string name_of(char32_t code);
/// The reverse, for a name in upper case. It knows no aliases and no named sequences.
std::optional<char32_t> code_named(std::string_view name);

/// What another name of a character, or the name of a sequence, stands for.
struct Alias {
  std::u32string text;
  int since = 0;  // the first major version with a table here that has it
};
std::optional<Alias> alias_named(std::string_view name);

}  // namespace everypath::ucd
