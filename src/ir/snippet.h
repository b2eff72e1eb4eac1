#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ir/code.h"
#include "support/span.h"

namespace everypath::ir {

/// Text that a program hands to `compile`, `exec` or `eval`.
struct Snippet {
  enum class Mode : std::uint8_t { kStatements, kExpression, kInteractive };

  std::string text;
  std::string filename;
  Mode mode = Mode::kStatements;
  bool is_decoded = true;  // else they are bytes, which may declare their encoding
  bool postpones_annotations = false;
  bool wants_tree = false;  // in place of code

  friend auto operator<=>(const Snippet&, const Snippet&) = default;
};

/// A syntax tree as the module `ast` has it, in postfix order.
struct TreeItem {
  enum class Kind : std::uint8_t { kConstant, kList, kNode };

  Kind kind = Kind::kConstant;
  Constant constant = {};
  std::uint32_t parts = 0;     // the items of a list, or the fields of a node
  std::string_view node = {};  // its class
  Span span = {};              // with columns in bytes from 0; its line is 0 if it has none
};

/// The module whose top level is a snippet, or its tree, or why there is neither.
struct Compilation {
  const Module* module = nullptr;
  std::vector<TreeItem> tree;
  std::string error;
  Span span;
  std::string line;  // that of the error
};

}  // namespace everypath::ir
