#include "cli/lsp/text_document.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <system_error>
#include <utility>

#include "cli/io/files.h"
#include "report/printable.h"
#include "support/utf8.h"

namespace everypath::cli::lsp {

std::string path_of_uri(std::string_view uri) {
  if (!uri.starts_with("file:///") && !uri.starts_with("file://localhost/")) return "";
  uri.remove_prefix(uri.find('/', std::string_view("file://").size()));
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char byte = 0;
    const bool is_escape =
        uri[at] == '%' && at + 2 < uri.size() &&
        std::from_chars(&uri[at + 1], &uri[at + 2] + 1, byte, 16).ptr == &uri[at + 2] + 1;
    path += is_escape ? static_cast<char>(byte) : uri[at];
    if (is_escape) at += 2;
  }
  return path.find('\0') == std::string::npos ? path : "";
}

std::string uri_of_path(const std::string& path) {
  return "file://" + report::percent_encoded(absolute_path(path).string());
}

Json position_in(std::string_view text, std::uint32_t line, std::uint32_t column) {
  constexpr char32_t kFirstOfTwoUnits = 0x10000;
  std::size_t units = 0;
  for (const char32_t letter : decode_utf8(text).substr(0, std::max(column, 1U) - 1))
    units += letter >= kFirstOfTwoUnits ? 2 : 1;
  return {{"line", std::max(line, 1U) - 1}, {"character", units}};
}

TextDocument::TextDocument(std::string its_uri, std::string text, std::int64_t its_version)
    : uri(std::move(its_uri)),
      path(path_of_uri(uri)),
      version(its_version),
      text_(std::move(text)) {
  for (std::size_t at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n'))
      line_starts_.push_back(at + 1);
  }
}

std::string TextDocument::bytes() const {
  std::string content = text_;
  for (const std::uint32_t number : {1, 2}) {
    const std::size_t word = line(number).find("coding");
    if (word != std::string_view::npos && line(number).substr(indentation(number).size(), 1) == "#")
      content[line_starts_[number - 1] + word] = '_';
  }
  return content;
}

bool TextDocument::is_saved() const { return read_regular_file(path) == text_; }

std::string_view TextDocument::line(std::uint32_t number) const {
  if (number == 0 || number > line_starts_.size()) return "";
  const std::string_view rest = std::string_view(text_).substr(line_starts_[number - 1]);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

std::string TextDocument::lines(std::uint32_t first, std::uint32_t last) const {
  std::string joined;
  for (std::uint32_t number = first; number <= last; ++number) joined.append(line(number)) += '\n';
  return joined;
}

std::string_view TextDocument::indentation(std::uint32_t number) const {
  return line(number).substr(0, line(number).find_first_not_of(" \t"));
}

std::string_view TextDocument::line_end() const {
  return text_.compare(line(1).size(), 2, "\r\n") == 0 ? "\r\n" : "\n";
}

bool TextDocument::is_at(const std::string& file) const {
  std::error_code ignored;
  return absolute_path(file) == absolute_path(path) ||
         std::filesystem::equivalent(file, path, ignored);
}

Json TextDocument::range_of(Span span) const {
  if (span.end_line == 0) span = {span.line, span.column, span.line, UINT32_MAX};
  return {{"start", position_in(line(span.line), span.line, span.column)},
          {"end", position_in(line(span.end_line), span.end_line, span.end_column)}};
}

Span TextDocument::span_of_line(std::uint32_t number) const {
  return {number, static_cast<std::uint32_t>(indentation(number).size()) + 1, number, UINT32_MAX};
}

}  // namespace everypath::cli::lsp
