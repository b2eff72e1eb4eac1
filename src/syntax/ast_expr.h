#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/operators.h"
#include "support/parameter_kind.h"
#include "support/span.h"
#include "syntax/box.h"
#include "syntax/located.h"

/// Expressions of Python. Identifiers are UTF-8 in normal form NFKC, and are not mangled.
namespace everypath::ast {

struct Expr;

enum class UnaryOp : std::uint8_t { kNot, kNegate, kPlus, kInvert };
enum class LogicalOp : std::uint8_t { kAnd, kOr };
enum class CompareOp : std::uint8_t {
  kEqual,
  kNotEqual,
  kLess,
  kLessEqual,
  kGreater,
  kGreaterEqual,
  kIs,
  kIsNot,
  kIn,
  kNotIn,
};

struct Name {
  std::string id;
};
struct None {};
struct Ellipsis {};
struct Bool {
  bool value = false;
};
struct Int {
  std::string digits;  // decimal, with no sign and no leading zero
};
struct Float {
  double value = 0;
};
struct Imaginary {
  double value = 0;
};
struct Bytes {
  std::string value;
};

/// Places a character of some text in the file. Those after it follow column by column.
struct Anchor {
  std::uint32_t offset = 0;  // in code points
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};
struct Str {
  std::u32string value;
  std::vector<Anchor> anchors = {};  // by offset; lets a docstring's clauses be located
};
/// `\N{name}`, whose character is not known. Only a part of a `JoinedStr`.
struct NamedCharacter {
  std::string name;
};
/// `{value!conversion:format}`. Only a part of a `JoinedStr`. `{x=}` is already expanded.
struct Interpolation {
  Box<Expr> value;
  char conversion = 0;      // 's', 'r', 'a' or none
  Box<Expr> format;         // a `JoinedStr`, or empty
  std::string source = {};  // of `value`, in a template string
};
/// An f-string, a template string, or a plain string that holds a `NamedCharacter`.
struct JoinedStr {
  std::vector<Expr> parts;  // `Str`, `Interpolation` and `NamedCharacter`
  bool is_f_string = true;  // a template string is written like one
  bool is_template = false;
};

struct Tuple {
  std::vector<Expr> items;
};
struct List {
  std::vector<Expr> items;
};
struct Set {
  std::vector<Expr> items;
};
struct DictItem {
  Box<Expr> key;  // empty in `**value`
  Box<Expr> value;
};
struct Dict {
  std::vector<DictItem> items;
};
struct Starred {
  Box<Expr> value;
};

/// `for target in iterable if condition ...` in a comprehension.
struct ForClause {
  Box<Expr> target;
  Box<Expr> iterable;
  std::vector<Expr> conditions;
  bool is_async = false;
};
struct Comprehension {
  enum class Kind : std::uint8_t { kList, kSet, kDict, kGenerator };
  Kind kind = Kind::kList;
  Box<Expr> element;  // may be `Starred`; of a dict, the key, or the mapping after `**`
  Box<Expr> value;    // empty unless `element` is a key
  std::vector<ForClause> clauses;
};

struct Unary {
  UnaryOp op = UnaryOp::kNot;
  Box<Expr> operand;
};
struct Binary {
  BinaryOp op = BinaryOp::kAdd;
  Box<Expr> left;
  Box<Expr> right;
};
struct Logical {
  LogicalOp op = LogicalOp::kAnd;
  std::vector<Expr> operands;  // two or more
};
struct Compare {
  std::vector<CompareOp> ops;
  std::vector<Expr> operands;  // one more than `ops`
};
/// `then if condition else otherwise`
struct Conditional {
  Box<Expr> condition;
  Box<Expr> then;
  Box<Expr> otherwise;
};
struct Walrus {
  Box<Expr> target;  // a `Name`
  Box<Expr> value;
};

struct Attribute {
  Box<Expr> object;
  std::string name;
};
struct Subscript {
  Box<Expr> object;
  Box<Expr> index;
};
/// Only an index, or an item of a tuple that is one. Each part may be empty.
struct Slice {
  Box<Expr> lower;
  Box<Expr> upper;
  Box<Expr> step;
};
struct Keyword {
  Span span;
  std::string name;  // empty in `**value`
  Box<Expr> value;
};
struct Call {
  Box<Expr> callee;
  std::vector<Expr> arguments;  // may be `Starred`
  std::vector<Keyword> keywords;
};

struct Parameter {
  using Kind = ParameterKind;
  Span span;
  Kind kind = Kind::kPositionalOrKeyword;
  std::string name;
  Box<Expr> annotation;     // may be empty
  Box<Expr> default_value;  // may be empty
};
struct Lambda {
  std::vector<Parameter> parameters;
  Box<Expr> body;
};

struct Await {
  Box<Expr> value;
};
struct Yield {
  Box<Expr> value;  // may be empty
};
struct YieldFrom {
  Box<Expr> value;
};

struct Expr : Located<None, Ellipsis, Bool, Int, Float, Imaginary, Bytes, Str, NamedCharacter,
                      Interpolation, JoinedStr, Name, Tuple, List, Set, Dict, Starred,
                      Comprehension, Unary, Binary, Logical, Compare, Conditional, Walrus,
                      Attribute, Subscript, Slice, Call, Lambda, Await, Yield, YieldFrom> {
  using Located::Located;

  // Out of line, so that the variant's members are compiled once.
  Expr();
  Expr(const Expr& other);
  Expr(Expr&& other) noexcept;
  /// `other` may be one of this node's own descendants.
  Expr& operator=(Expr other) noexcept;
  ~Expr();
};

}  // namespace everypath::ast
