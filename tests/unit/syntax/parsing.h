#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "syntax/parser.h"
#include "syntax/printers/printer.h"

namespace everypath::syntax {

inline ast::Module parse(std::string_view text, const char* path = "a.py") {
  return parse_module(Source(path, text, kNewestPython));
}

inline std::string reprint(std::string_view text, const char* path = "a.py") {
  return print(parse(text, path));
}

/// `line:column: message` of what `action` throws.
template <typename Action>
std::string error_from(Action action) {
  try {
    action();
  } catch (const SyntaxError& error) {
    return fmt::format("{}:{}: {}", error.span().line, error.span().column, error.what());
  }
  return "no error";
}

inline std::string error_in(std::string_view text, const char* path = "a.py") {
  return error_from([&] { parse(text, path); });
}

inline std::string repeat(std::string_view text, std::size_t times) {
  std::string result;
  for (std::size_t i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace everypath::syntax
