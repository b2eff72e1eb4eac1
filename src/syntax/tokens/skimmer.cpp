#include "syntax/tokens/skimmer.h"

#include <algorithm>

#include "syntax/tokens/characters.h"

namespace everypath::syntax {
namespace {

class Skimmer {
 public:
  explicit Skimmer(std::string_view text) : text_(text) {}

  Skimmed run(std::size_t indent) && {
    while (at_ < text_.size() && !found_.must_be_parsed) {
      const std::size_t start = at_;
      at_ = std::min(text_.find_first_not_of(' ', at_), text_.size());
      const char first = peek();
      // The lexer knows what other kinds of indentation mean.
      if (is_blank(first) || first == '\\') found_.must_be_parsed = true;
      const bool has_code = first != '\n' && first != '#' && first != '\0';
      if (has_code && at_ - start <= indent) break;
      skip_code('\n');
      if (has_code) found_.length = at_;
    }
    const std::string_view body = text_.substr(0, found_.length);
    found_.lines = static_cast<std::uint32_t>(std::ranges::count(body, '\n'));
    const bool is_ambiguous =
        (found_.yields && has_inner_function_) || (found_.names_class && has_inner_class_);
    if (body.empty() || is_ambiguous) found_.must_be_parsed = true;
    return found_;
  }

 private:
  /// No valid text nests f-strings so deeply.
  static constexpr int kDeepestField = 50;

  [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void skip(std::size_t count) { at_ = std::min(at_ + count, text_.size()); }

  /// Up to and past `end` outside brackets. That is a line's end, or the `}` of a field.
  void skip_code(char end) {
    for (int depth = 0; at_ < text_.size() && !found_.must_be_parsed;) {
      const char c = text_[at_];
      if (is_name_byte(c)) {
        word();
      } else if (c == '"' || c == '\'') {
        string(/*has_fields=*/false);
      } else if (c == '#') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else {
        skip(c == '\\' ? 2 : 1);
        if (depth == 0 && c == end) return;
        if (depth == 0 && c == ':' && end == '}') return skip_format();
        if (c == '(' || c == '[' || c == '{') ++depth;
        if ((c == ')' || c == ']' || c == '}') && --depth < 0) found_.must_be_parsed = true;
      }
    }
  }

  void word() {
    const std::size_t start = at_;
    while (is_name_byte(peek())) ++at_;
    const std::string_view name = text_.substr(start, at_ - start);
    if (name.size() <= 2 && (peek() == '"' || peek() == '\'')) {
      return string(name.find_first_of("ftFT") != std::string_view::npos &&
                    name.find_first_not_of("ftrFTR") == std::string_view::npos);
    }
    if (name.size() < 3 || name.size() > std::string_view("__class__").size()) return;
    if (name == "yield") found_.yields = true;
    if (name == "def" || name == "lambda") has_inner_function_ = true;
    if (name == "class") has_inner_class_ = true;
    if (name == "global") found_.must_be_parsed = true;
    if ((name == "super" || name == "__class__") && text_[start - 1] != '.')
      found_.names_class = true;
  }

  void string(bool has_fields) {
    const bool is_triple =
        at_ + 2 < text_.size() && text_[at_ + 1] == peek() && text_[at_ + 2] == peek();
    const std::string_view quotes = text_.substr(at_, is_triple ? 3 : 1);
    for (skip(quotes.size()); at_ < text_.size() && !found_.must_be_parsed;) {
      const char c = text_[at_++];
      if (c == quotes[0] && text_.substr(at_ - 1).starts_with(quotes))
        return skip(quotes.size() - 1);
      if (c == '\\' && !(has_fields && peek() == '{')) skip(1);
      if (c == '{' && has_fields) peek() == '{' ? skip(1) : field();
      if (c == '\n' && !is_triple) break;
    }
    found_.must_be_parsed = true;
  }

  void field() {
    if (++open_fields_ > kDeepestField) found_.must_be_parsed = true;
    skip_code('}');
    --open_fields_;
  }

  void skip_format() {
    while (at_ < text_.size() && !found_.must_be_parsed) {
      const char c = text_[at_++];
      if (c == '}') return;
      if (c == '{') field();
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int open_fields_ = 0;
  bool has_inner_function_ = false;
  bool has_inner_class_ = false;
  Skimmed found_;
};

}  // namespace

Skimmed skim_body(std::string_view text, std::size_t indent) { return Skimmer(text).run(indent); }

}  // namespace everypath::syntax
