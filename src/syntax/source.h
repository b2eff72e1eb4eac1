#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "support/python_version.h"
#include "support/span.h"

namespace everypath::syntax {

/// Text that cannot be read or parsed. Where the fault has no place, the span's line is 0.
class SyntaxError : public std::runtime_error {
 public:
  SyntaxError(Span span, const std::string& message) : std::runtime_error(message), span_(span) {}
  [[nodiscard]] Span span() const { return span_; }
  [[nodiscard]] std::string message() const { return what(); }

 private:
  Span span_;
};

enum class Dialect : std::uint8_t { kPython, kMinipy, kSimpl };

/// `.minipy` and `.simpl` name their dialects; anything else is Python.
Dialect dialect_of(std::string_view path);

inline constexpr std::size_t kMaxSourceBytes = std::size_t{16} << 20;

/// A decoded source file: valid UTF-8 with no BOM or NUL, whose lines end in `\n` alone.
class Source {
 public:
  /// Decodes a file's bytes as CPython does. Throws `SyntaxError`.
  Source(std::string path, std::string_view bytes, PythonVersion python = {});
  /// Takes UTF-8 as it is, whatever encoding it declares. Throws `SyntaxError`.
  static Source of_text(std::string_view text, PythonVersion python);
  /// Reads and decodes a file. Throws `SyntaxError`.
  static Source read(const std::string& path, PythonVersion python = {});

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] Dialect dialect() const { return dialect_; }
  /// Whose grammar and rules it is read by.
  [[nodiscard]] PythonVersion python() const { return python_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::size_t line_count() const { return line_starts_.size(); }
  /// A line without its end, counted from 1. Empty if there is no such line.
  [[nodiscard]] std::string_view line(std::uint32_t number) const;
  /// What `span` covers, clipped to the file.
  [[nodiscard]] std::string_view text_of(Span span) const;

 private:
  Source(PythonVersion python, std::string text);
  void find_line_starts();
  [[nodiscard]] std::size_t offset_of(std::uint32_t line_number, std::uint32_t column) const;

  std::string path_;
  Dialect dialect_;
  PythonVersion python_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
};

}  // namespace everypath::syntax
