#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "report/context.h"
#include "result/common.h"

namespace everypath::report {

enum class Ink : std::uint8_t { kPlain, kBold, kFaint, kRed, kGreen, kYellow, kBlue, kCyan };

Ink ink_of(result::Outcome outcome);

/// Text for a terminal. Everything passes through `add`, which makes it printable.
class Page {
 public:
  explicit Page(const Context& context) : color_(context.color) {}

  Page& add(std::string_view text, Ink ink = Ink::kPlain);
  Page& end_line();
  Page& line(std::string_view text, Ink ink = Ink::kPlain) { return add(text, ink).end_line(); }
  /// Leaves one empty line, unless the page is empty or has one already.
  Page& gap();

  /// `FILE:LINE:COLUMN: `, or as much of it as is known.
  Page& location(const result::Place& place);
  /// The source line, with carets under the span.
  Page& excerpt(const result::Place& place, Ink ink);

  struct Cell {
    std::string text;
    Ink ink = Ink::kPlain;
  };
  using Row = std::vector<Cell>;
  /// Rows in aligned columns. A cell much wider than is usual pushes only its own row aside.
  Page& table(const std::vector<Row>& rows, std::size_t indent = 0);

  std::string take() { return std::move(text_); }

 private:
  bool color_;
  std::string text_;
};

}  // namespace everypath::report
