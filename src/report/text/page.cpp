#include "report/text/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/printable.h"
#include "report/text/text.h"
#include "support/utf8.h"

namespace everypath::report {
namespace {

constexpr std::size_t kWidestColumn = 56;
constexpr std::size_t kExcerptReach = 100;  // characters kept before, in and after a span

std::string source_text(std::u32string_view characters) {
  std::string text;
  for (const char32_t c : characters) {
    if (c == U'\t') {
      text += "    ";
    } else {
      append_utf8(text, c);
    }
  }
  return printable(text);
}

std::string head_of(std::u32string_view characters) {
  const bool cut = characters.size() > kExcerptReach;
  return source_text(characters.substr(0, kExcerptReach)) + (cut ? "…" : "");
}

std::string tail_of(std::u32string_view characters) {
  if (characters.size() <= kExcerptReach) return source_text(characters);
  return "…" + source_text(characters.substr(characters.size() - kExcerptReach));
}

}  // namespace

Ink ink_of(result::Outcome outcome) {
  switch (outcome) {
    case result::Outcome::kException:
      return Ink::kRed;
    case result::Outcome::kInfeasible:
      return Ink::kGreen;
    case result::Outcome::kCut:
      return Ink::kFaint;
    case result::Outcome::kUnsupported:
      return Ink::kYellow;
    default:
      return Ink::kBlue;
  }
}

Page& Page::add(std::string_view text, Ink ink) {
  constexpr std::array kCodes{"0", "1", "2", "1;31", "1;32", "1;33", "1;34", "36"};
  if (color_ && ink != Ink::kPlain && !text.empty()) {
    const char* code = kCodes.at(static_cast<std::size_t>(ink));
    text_ += fmt::format("\x1b[{}m{}\x1b[0m", code, printable(text));
  } else {
    text_ += printable(text);
  }
  return *this;
}

Page& Page::end_line() {
  text_.erase(text_.find_last_not_of(' ') + 1);
  text_ += '\n';
  return *this;
}

Page& Page::gap() {
  if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
  return *this;
}

Page& Page::location(const result::Place& place) {
  if (place.file.empty()) return *this;
  std::string text = place.file + ":";
  if (place.span.line != 0) text += fmt::format("{}:", place.span.line);
  if (place.span.column != 0) text += fmt::format("{}:", place.span.column);
  return add(text, Ink::kBold).add(" ");
}

Page& Page::excerpt(const result::Place& place, Ink ink) {
  const Span& span = place.span;
  if (span.line == 0 || place.source_line.empty()) return *this;
  const std::u32string characters = decode_utf8(place.source_line);
  const std::u32string_view whole = characters;
  const std::size_t start = std::min<std::size_t>(std::max(span.column, 1U) - 1, whole.size());
  const std::size_t last =
      span.end_line > span.line ? whole.size() : std::max(span.end_column, 1U) - 1;
  const std::size_t end = std::clamp(last, start, whole.size());
  const std::string before = tail_of(whole.substr(0, start));
  const std::string marked = head_of(whole.substr(start, end - start));

  const std::string number = fmt::format("{:>5}", span.line);
  add(number + " | ", Ink::kFaint).line(before + marked + head_of(whole.substr(end)));
  if (span.column == 0) return *this;
  add(padded("", number.size()) + " | ", Ink::kFaint).add(padded("", display_width(before)));
  return line(std::string(std::max<std::size_t>(display_width(marked), 1), '^'), ink);
}

Page& Page::table(const std::vector<Row>& rows, std::size_t indent) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t width = display_width(printable(row[column].text));
      if (width <= kWidestColumn) widths[column] = std::max(widths[column], width);
    }
  }
  for (const Row& row : rows) {
    add(padded("", indent));
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string text = printable(row[column].text);
      const std::size_t spare = widths[column] - std::min(widths[column], display_width(text));
      add(text, row[column].ink).add(padded("", spare + 2));
    }
    end_line();
  }
  return *this;
}

std::string diagnostic_text(const result::Diagnostic& diagnostic, const Context& context) {
  Page page(context);
  page.location(diagnostic.place).line(diagnostic.message).excerpt(diagnostic.place, Ink::kRed);
  return page.take();
}

}  // namespace everypath::report
