#include "analysis/triage/confidence.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <span>
#include <string_view>

namespace everypath {
namespace {

/// So many digits are beyond a C `long long`, and beyond what is counted or measured.
constexpr std::size_t kDigitsOfAHugeNumber = 19;

bool has_any_of(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

bool has_surrogate(std::string_view literal) {
  for (std::size_t at = 0; (at = literal.find("\\ud", at)) != std::string_view::npos; ++at) {
    if (at + 3 < literal.size() && literal[at + 3] >= '8') return true;
  }
  return false;
}

bool has_huge_number(std::string_view literal) {
  std::size_t digits = 0;
  for (const char c : literal) {
    digits = std::isdigit(static_cast<unsigned char>(c)) != 0 ? digits + 1 : 0;
    if (digits > kDigitsOfAHugeNumber) return true;
  }
  return has_any_of(literal, {"e+1", "e+2", "e+3", "e-2", "e-3", "**"});
}

bool is_opening_assert(const Subject& subject, const Failure& failure) {
  const auto opening = std::span(subject.code->sites).first(subject.code->leading_asserts_end);
  return failure.where.code == subject.code &&
         std::ranges::count(opening, failure.where.span, &ir::Site::span) > 0 &&
         subject.code->statements.back().span > failure.where.span;
}

}  // namespace

std::string doubt_about(const Subject& subject, const Failure& failure,
                        const result::Finding& finding) {
  std::string input = finding.call;
  for (const std::string& choice : finding.choices) input += " " + choice;
  const std::string& exception = failure.exception;
  if (has_surrogate(input)) return "it needs a lone surrogate";
  if (finding.message.starts_with("embedded null")) return "it needs a name with a NUL in it";
  if (finding.message.starts_with("unknown encoding")) return "it needs an encoding that is none";
  if (has_any_of(input, {"float('nan')", "float('inf')", "float('-inf')", "NaN'", "Infinity'"}))
    return "it needs a number that is not finite";
  if (exception == "OverflowError" || exception == "MemoryError" || has_huge_number(input))
    return "it needs an extreme number";
  if (has_any_of(finding.message,
                 {"format string", "format specifier", "format character", "incomplete format",
                  "Replacement index", "string formatting"}) &&
      has_any_of(input, {"%", "{", "}", "''"}))
    return "it needs a format that is none";
  if (exception == "AssertionError" && is_opening_assert(subject, failure))
    return "the assert may be meant as a precondition";

  return "";
}

}  // namespace everypath
