#include "report/pytest/python_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <optional>

#include "report/printable.h"
#include "support/word_list.h"

namespace everypath::report {
namespace {

bool is_name_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || byte >= 0x80;
}

bool is_quote(char c) { return c == '\'' || c == '"'; }

struct Piece {
  enum class Kind : std::uint8_t { kFreeName, kString, kOther };
  Kind kind;
  std::string_view text;
};

Piece piece_at(std::string_view source, std::size_t start) {
  const char first = source[start];
  std::size_t end = start + 1;
  if (is_quote(first)) {
    while (end < source.size() && source[end] != first) end += source[end] == '\\' ? 2 : 1;
    return {Piece::Kind::kString, source.substr(start, end + 1 - start)};
  }
  if (!is_name_character(first)) return {Piece::Kind::kOther, source.substr(start, 1)};
  while (end < source.size() && is_name_character(source[end])) ++end;
  const std::string_view after = source.substr(end);
  const bool is_number = std::isdigit(static_cast<unsigned char>(first)) != 0;
  const bool is_attribute = start > 0 && source[start - 1] == '.';
  const bool is_keyword = after.starts_with('=') && !after.starts_with("==");
  const bool is_prefix = !after.empty() && is_quote(after.front());
  const bool is_free = !is_number && !is_attribute && !is_keyword && !is_prefix;
  return {is_free ? Piece::Kind::kFreeName : Piece::Kind::kOther,
          source.substr(start, end - start)};
}

std::vector<Piece> pieces_of(std::string_view source) {
  std::vector<Piece> pieces;
  for (std::size_t at = 0; at < source.size(); at += pieces.back().text.size()) {
    pieces.push_back(piece_at(source, at));
  }
  return pieces;
}

/// The last brackets of an expression that have items in them.
struct Brackets {
  std::string_view before;  // with the opening one
  std::vector<std::string> items;
  std::string_view after;
};

/// Nothing if a comma after the last item would change its meaning.
std::optional<Brackets> last_brackets(std::string_view source) {
  std::optional<Brackets> last;
  Brackets open;
  std::size_t depth = 0;
  std::size_t at = 0;
  bool takes_comma = false;
  bool is_refused = false;
  for (const auto& [kind, text] : pieces_of(source)) {
    const char letter = kind == Piece::Kind::kOther ? text.front() : ' ';
    at += text.size();
    if (letter == ')' || letter == ']' || letter == '}') --depth;
    const bool is_opening = letter == '(' || letter == '[' || letter == '{';
    if (depth == 0 && is_opening) {
      const bool follows_a_value =
          at > 1 && std::string_view(" =:*").find(source[at - 2]) == std::string_view::npos;
      open = {source.substr(0, at), {""}, {}};
      takes_comma = follows_a_value ? letter == '(' : letter != '(';
      is_refused = follows_a_value && letter == '[';
    } else if (depth == 0 && !open.items.empty()) {
      if (open.items.back().empty()) open.items.pop_back();
      open.after = source.substr(at - 1);
      if (!open.items.empty())
        last = takes_comma && !is_refused ? std::optional(open) : std::nullopt;
      open = {};
    } else if (depth == 1 && letter == ',') {
      open.items.emplace_back();
      takes_comma = true;
    } else if (depth > 0 && (text != " " || !open.items.back().empty())) {
      open.items.back() += text;
      is_refused = is_refused || (depth == 1 && (text == "for" || text == "lambda"));
    }
    if (is_opening) ++depth;
  }
  return last;
}

/// As in `1e`, after which a plus sign says nothing.
bool ends_in_an_exponent(std::string_view text) {
  if (!text.ends_with('e')) return false;
  text.remove_suffix(1);
  const std::size_t digits = text.find_last_not_of("0123456789.") + 1;
  return digits < text.size() && text.back() != '.' &&
         (digits == 0 || !is_name_character(text[digits - 1]));
}

bool fits_a_line(std::string_view text) { return display_width(text) <= kPythonColumns; }

}  // namespace

std::string laid_out(std::string_view before, std::string_view expression, std::string_view after,
                     std::size_t indent) {
  const std::string line = fmt::format("{:{}}{}{}{}", "", indent, before, expression, after);
  if (fits_a_line(line)) return line + "\n";
  if (const std::optional<Brackets> brackets = last_brackets(expression)) {
    return bracketed(fmt::format("{}{}", before, brackets->before), brackets->items,
                     fmt::format("{}{}", brackets->after, after), indent, /*may_join=*/false);
  }
  const std::string alone = fmt::format("{:{}}{}", "", indent + 4, expression);
  if (!before.ends_with(" = ") || !fits_a_line(alone)) return line + "\n";
  return fmt::format("{0:{1}}{2}(\n{3}\n{0:{1}}){4}\n", "", indent, before, alone, after);
}

std::string respelled(std::string_view expression, const Renaming& renaming) {
  std::string text;
  for (const auto& [kind, piece] : pieces_of(expression)) {
    if (kind == Piece::Kind::kString && piece.find('"') == std::string_view::npos) {
      text += fmt::format("\"{}\"", piece.substr(1, piece.size() - 2));
    } else if (kind == Piece::Kind::kFreeName && renaming.contains(piece)) {
      text += renaming.find(piece)->second;
    } else if (piece != "+" || !ends_in_an_exponent(text)) {
      text += piece;
    }
  }
  return printable(text);
}

std::vector<std::string> free_names(std::string_view expression) {
  std::vector<std::string> names;
  for (const auto& [kind, piece] : pieces_of(expression)) {
    if (kind == Piece::Kind::kFreeName) names.emplace_back(piece);
  }
  return names;
}

std::string with_whole_decimals(std::string source) {
  constexpr std::string_view kOpening = "Decimal(\"";
  for (std::size_t at = 0; (at = source.find(kOpening, at)) != std::string::npos; ++at) {
    const std::size_t start = at + kOpening.size();
    const std::size_t digits = start + (source[start] == '-' ? 1 : 0);
    const std::size_t end = source.find_first_not_of("0123456789", digits);
    const bool is_whole = end != std::string::npos && end > digits &&
                          source.substr(end, 2) == "\")" &&
                          (source[digits] != '0' || end == start + 1);
    const bool is_code =
        free_names(source.substr(0, start - 1)).size() > free_names(source.substr(0, at)).size();
    if (is_whole && is_code) source.erase(end, 1).erase(start - 1, 1);
  }
  return source;
}

std::string python_string(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return '"' + printable(escaped) + '"';
}

bool is_identifier(std::string_view name) {
  constexpr std::string_view kKeywords =
      " False None True and as assert async await break class continue def del elif else except "
      "finally for from global if import in is lambda nonlocal not or pass raise return try while "
      "with yield ";
  const auto is_ascii_name = [](char c) {
    return static_cast<unsigned char>(c) < 0x80 && is_name_character(c);
  };
  return !name.empty() && std::ranges::all_of(name, is_ascii_name) &&
         std::isdigit(static_cast<unsigned char>(name.front())) == 0 && !is_listed(kKeywords, name);
}

std::string snake_case(std::string_view name) {
  std::string text;
  unsigned char previous = 0;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    const bool separates = c == '_' || !is_name_character(c);
    const bool starts_word = std::isupper(byte) != 0 && std::islower(previous) != 0;
    if ((separates || starts_word) && !text.empty() && !text.ends_with('_')) text += '_';
    if (!separates) text += static_cast<char>(std::tolower(byte));
    previous = byte;
  }
  if (text.ends_with('_')) text.pop_back();
  return text;
}

std::string bracketed(std::string_view open, const std::vector<std::string>& items,
                      std::string_view close, std::size_t indent, bool may_join) {
  const std::string margin(indent, ' ');
  std::string text = fmt::format("{}{}{}{}", margin, open, fmt::join(items, ", "), close);
  if ((may_join && fits_a_line(text)) || items.empty()) return text + "\n";
  text = fmt::format("{}{}\n", margin, open);
  for (const std::string& item : items) text += laid_out("", item, ",", indent + 4);
  return fmt::format("{}{}{}\n", text, margin, close);
}

}  // namespace everypath::report
