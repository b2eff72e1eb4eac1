#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/span.h"

/// The tree of SIMPL. Every statement has a value, so statements and expressions share one node.
namespace everypath::ast::simpl {

enum class Kind : std::uint8_t {
  kInt,  // `text` is decimal digits, with no sign and no leading zero
  kTrue,
  kFalse,
  kUnit,
  kName,    // `text`
  kCall,    // `text(children...)`
  kNegate,  // `-children[0]`
  kNot,     // `!children[0]`
  // These have two children.
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kLess,
  kGreater,
  kLessEqual,
  kGreaterEqual,
  kEqual,
  kAssign,    // `text = children[0]`
  kIf,        // `if children[0] then children[1] else children[2]`
  kWhile,     // `while children[0] do children[1]`
  kAssert,    // `assert children[0]`
  kSequence,  // `{ children... }`, at least one
};

struct Node {
  Kind kind = Kind::kUnit;
  Span span;
  Span header;  // of `if` and `while`, the keyword and the guard; else `span`
  std::string text = {};
  std::vector<Node> children;
};

struct Function {
  Span span;
  Span header;
  std::string name;
  std::vector<std::string> parameters;
  Node body;  // a `kSequence`
};

struct Program {
  std::vector<Function> functions;
  Node call;  // a `kCall`, whose free names are the inputs
};

}  // namespace everypath::ast::simpl
