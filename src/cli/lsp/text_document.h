#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/lsp/transport.h"
#include "support/span.h"

namespace everypath::cli::lsp {

/// Empty for anything but a local file.
std::string path_of_uri(std::string_view uri);
std::string uri_of_path(const std::string& path);

/// The protocol's position for a column, in code points from 1, of a line with that text. The
/// protocol counts from 0, in units of UTF-16.
Json position_in(std::string_view text, std::uint32_t line, std::uint32_t column);

/// A file as the editor has it.
class TextDocument {
 public:
  TextDocument(std::string its_uri, std::string text, std::int64_t its_version);

  /// The text as a file whose encoding is UTF-8, whichever one it declares.
  [[nodiscard]] std::string bytes() const;
  [[nodiscard]] bool is_saved() const;
  [[nodiscard]] std::uint32_t line_count() const { return line_starts_.size(); }
  /// Counted from 1, and without its end. Empty if there is no such line.
  [[nodiscard]] std::string_view line(std::uint32_t number) const;
  [[nodiscard]] std::string lines(std::uint32_t first, std::uint32_t last) const;
  [[nodiscard]] std::string_view indentation(std::uint32_t number) const;
  [[nodiscard]] std::string_view line_end() const;
  /// Whether a result means this file by that path.
  [[nodiscard]] bool is_at(const std::string& file) const;

  [[nodiscard]] Json range_of(Span span) const;
  /// Without its indentation.
  [[nodiscard]] Span span_of_line(std::uint32_t number) const;

  std::string uri;
  std::string path;
  std::int64_t version;

 private:
  std::string text_;
  std::vector<std::size_t> line_starts_{0};
};

}  // namespace everypath::cli::lsp
