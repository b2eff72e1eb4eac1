#include "syntax/tokens/scanner.h"

#include <fmt/format.h>

#include <string>

#include "support/utf8.h"
#include "syntax/source.h"

namespace everypath::syntax {
namespace {

/// Digits with single underscores between them. Returns whether there were any.
bool scan_digits(Scanner& scanner, int base) {
  bool any = false;
  while (digit_value(scanner.peek(any && scanner.peek() == '_' ? 1 : 0)) < base) {
    scanner.advance(scanner.peek() == '_' ? 2 : 1);
    any = true;
  }
  return any;
}

/// CPython lets a keyword touch the number before it, as in `1if x else 2`.
bool may_follow_number(const Scanner& scanner) {
  if (!is_name_byte(scanner.peek())) return true;
  for (const std::string_view word : {"and", "else", "for", "if", "in", "is", "not", "or"}) {
    if (scanner.rest().starts_with(word)) return true;
  }
  return false;
}

/// Returns whether there was a fraction, an exponent or a `j`.
bool scan_float_suffix(Scanner& scanner) {
  const Scanner start = scanner;
  if (scanner.peek() == '.') {
    scanner.advance();
    scan_digits(scanner, 10);
  }
  const int sign = scanner.peek(1) == '+' || scanner.peek(1) == '-' ? 1 : 0;
  if (to_lower(scanner.peek()) == 'e' && is_digit(scanner.peek(1 + sign))) {
    scanner.advance(1 + sign);
    scan_digits(scanner, 10);
  }
  if (to_lower(scanner.peek()) == 'j') scanner.advance();
  return !scanner.text_from(start).empty();
}

void scan_prefixed_integer(Scanner& scanner, int base, std::string_view base_name) {
  const Scanner start = scanner;
  scanner.advance(scanner.peek(2) == '_' ? 3 : 2);
  if (!scan_digits(scanner, base) || !may_follow_number(scanner)) {
    throw SyntaxError(scanner.span_from(start), fmt::format("invalid {} literal", base_name));
  }
}

}  // namespace

void scan_name(Scanner& scanner) {
  const Scanner start = scanner;
  bool all_ascii = true;
  for (char c = 0; is_name_byte(c = scanner.peek()); scanner.advance()) all_ascii &= is_ascii(c);
  if (all_ascii) return;

  Span place = start.here();
  auto* allowed = can_start_name;
  for (const char32_t c : decode_utf8(scanner.text_from(start))) {
    if (!allowed(c)) throw SyntaxError(place, invalid_character_message(c));
    allowed = can_continue_name;
    place.column = place.end_column++;
  }
}

void scan_number(Scanner& scanner) {
  const char marker = scanner.peek() == '0' ? to_lower(scanner.peek(1)) : '\0';
  if (marker == 'x') return scan_prefixed_integer(scanner, 16, "hexadecimal");
  if (marker == 'o') return scan_prefixed_integer(scanner, 8, "octal");
  if (marker == 'b') return scan_prefixed_integer(scanner, 2, "binary");

  const Scanner start = scanner;
  scan_digits(scanner, 10);
  const std::string_view whole = scanner.text_from(start);
  const bool is_integer = !scan_float_suffix(scanner);
  if (!may_follow_number(scanner)) {
    throw SyntaxError(scanner.span_from(start), "invalid decimal literal");
  }
  if (is_integer && whole.front() == '0' && whole.find_first_not_of("0_") != std::string::npos) {
    throw SyntaxError(scanner.span_from(start),
                      "a decimal integer cannot start with 0; write 0o for an octal one");
  }
}

}  // namespace everypath::syntax
