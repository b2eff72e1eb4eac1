#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "support/span.h"

namespace everypath::ir {

struct Module;

/// Text that a program hands to `compile`, `exec` or `eval`.
struct Snippet {
  enum class Mode : std::uint8_t { kStatements, kExpression, kInteractive };

  std::string text;
  std::string filename;
  Mode mode = Mode::kStatements;
  bool is_decoded = true;  // else they are bytes, which may declare their encoding
  bool postpones_annotations = false;

  friend auto operator<=>(const Snippet&, const Snippet&) = default;
};

/// The module whose top level is a snippet, or why there is none.
struct Compilation {
  const Module* module = nullptr;
  std::string error;
  Span span;
  std::string line;  // that of the error
};

}  // namespace everypath::ir
