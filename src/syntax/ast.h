#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/span.h"
#include "syntax/ast_expr.h"
#include "syntax/box.h"

/// The tree of Python through 3.15 and of minipy. Nodes are values: a copy is a deep copy.
namespace everypath::ast {

/// No parsed tree is deeper than this, so passes may recurse.
inline constexpr std::uint32_t kMaxTreeDepth = 3000;

struct Stmt;
using Block = std::vector<Stmt>;

/// A condition written in a comment or a docstring.
struct Clause {
  Span span;         // of the expression, in the file
  std::string text;  // as written, on one line
  Expr expression;
};

/// A pattern of `match`. Its kind says which fields are used.
struct Pattern {
  enum class Kind : std::uint8_t {
    kValue,      // equal to `values[0]`
    kSingleton,  // identical to `values[0]`: None, True or False
    kSequence,   // `[children...]`
    kStar,       // `*name` in a sequence
    kMapping,    // `{values[i]: children[i], **name}`
    kClass,      // `values[0](children...)`; the last children are named by `keywords`
    kAs,         // `children[0] as name`; with no child a capture, with no name either `_`
    kOr,         // `children[0] | children[1] | ...`
  };
  Span span;
  Kind kind = Kind::kAs;
  std::string name = {};  // what it binds; empty for none
  std::vector<Expr> values;
  std::vector<Pattern> children;
  std::vector<std::string> keywords = {};
};

struct TypeParameter {
  enum class Kind : std::uint8_t { kTypeVar, kTypeVarTuple, kParamSpec };
  Span span;
  Kind kind = Kind::kTypeVar;
  std::string name;
  Box<Expr> bound;          // may be empty
  Box<Expr> default_value;  // may be empty
};

struct Pass {};
struct Break {};
struct Continue {};
struct ExprStmt {
  Expr value;
};
struct Assign {
  std::vector<Expr> targets;  // `a = b = value` has two
  Expr value;
};
struct AugAssign {
  Expr target;
  BinaryOp op = BinaryOp::kAdd;
  Expr value;
};
/// `target: annotation = value`. At minipy's top level, a name with no value is an input.
struct AnnAssign {
  Expr target;
  Box<Expr> annotation;
  Box<Expr> value;        // may be empty
  bool is_simple = true;  // the target is a name without parentheses
};
struct Delete {
  std::vector<Expr> targets;
};
struct Return {
  Box<Expr> value;  // may be empty
};
struct Raise {
  Box<Expr> exception;  // may be empty
  Box<Expr> cause;      // may be empty
};
struct Assert {
  Expr condition;
  Box<Expr> message;  // may be empty
};
struct Global {
  std::vector<std::string> names;
};
struct Nonlocal {
  std::vector<std::string> names;
};

struct ImportedName {
  Span span;
  std::string name;   // dotted, or `*`
  std::string alias;  // may be empty

  /// The variable that gets it: `a` for `import a.b`.
  [[nodiscard]] std::string bound_name() const {
    return alias.empty() ? name.substr(0, name.find('.')) : alias;
  }
};
struct Import {
  std::vector<ImportedName> names;
  bool is_lazy = false;
};
struct ImportFrom {
  std::uint32_t level = 0;  // leading dots
  std::string module;       // dotted; may be empty
  std::vector<ImportedName> names;
  bool is_lazy = false;
};
struct TypeAlias {
  std::string name;
  std::vector<TypeParameter> type_parameters;
  Expr value;
};

// A `header` spans from a compound statement's keyword to just before its colon.

/// An `elif` is an `If` that is alone in `orelse`.
struct If {
  Span header;
  Expr condition;
  Block body;
  Block orelse;
};
struct While {
  Span header;
  Expr condition;
  Block body;
  Block orelse;
  std::vector<Clause> invariants;
  std::vector<Clause> measures;  // of `# decreases:`, the most significant first
};
struct For {
  Span header;
  Expr target;
  Box<Expr> iterable;
  Block body;
  Block orelse;
  std::vector<Clause> invariants;
  bool is_async = false;
};
struct Handler {
  Span header;
  Box<Expr> type;    // empty in a bare `except`
  std::string name;  // may be empty
  Block body;
};
struct Try {
  Span header;
  Block body;
  std::vector<Handler> handlers;
  Block orelse;
  Block finally;
  bool is_star = false;  // `except*`
};
struct WithItem {
  Expr manager;
  Box<Expr> target;  // may be empty
};
struct With {
  Span header;
  std::vector<WithItem> items;
  Block body;
  bool is_async = false;
};
struct Case {
  Span header;
  Pattern pattern;
  Box<Expr> guard;  // may be empty
  Block body;
};
struct Match {
  Span header;
  Expr subject;
  std::vector<Case> cases;
};
/// The body of a function that has not been parsed yet.
struct SkippedBody {
  std::string definition;  // the whole text, from the start of the line of its `def`
  bool yields = false;
  bool names_class = false;  // it has `super` or `__class__`
};
/// Like a class, its statement's span starts at the keyword, after the decorators.
struct FunctionDef {
  Span header;
  std::string name;
  std::vector<Expr> decorators;
  std::vector<TypeParameter> type_parameters;
  std::vector<Parameter> parameters;
  Box<Expr> returns;  // may be empty
  Block body;
  bool is_async = false;
  std::shared_ptr<const SkippedBody> skipped = {};  // then `body` is empty
};
struct ClassDef {
  Span header;
  std::string name;
  std::vector<Expr> decorators;
  std::vector<TypeParameter> type_parameters;
  std::vector<Expr> bases;
  std::vector<Keyword> keywords;
  Block body;
};

// The statements of minipy.

struct Havoc {
  Expr target;           // a `Name`
  Box<Expr> annotation;  // may be empty
};
struct Assume {
  Expr condition;
};
struct MethodFrame {
  Span header;
  Expr result;  // a `Name`
  Block body;
};
struct LoopScope {
  Span header;
  Expr invariant;
  Block body;
};

struct Stmt
    : Located<Pass, Break, Continue, ExprStmt, Assign, AugAssign, AnnAssign, Delete, Return, Raise,
              Assert, Global, Nonlocal, Import, ImportFrom, TypeAlias, If, While, For, Try, With,
              Match, FunctionDef, ClassDef, Havoc, Assume, MethodFrame, LoopScope> {
  using Located::Located;

  // Out of line, as those of `Expr` are.
  Stmt();
  Stmt(const Stmt& other);
  Stmt(Stmt&& other) noexcept;
  Stmt& operator=(Stmt other) noexcept;
  ~Stmt();
};

struct Module {
  Block body;
  /// What `# everypath: ignore[a, b]` lists, by the comment's line. A bare `ignore` lists nothing.
  std::map<std::uint32_t, std::vector<std::string>> ignores = {};
  /// Where `# crosshair: on` and `# crosshair: off` stand.
  std::map<Span, bool> switches = {};
};

/// The header of a compound statement, and the whole of a simple one.
Span header_span(const Stmt& statement);
/// The string that opens `body`, or null.
const Expr* docstring(const Block& body);
/// Whether `body` is `...`, after a docstring if it has one.
bool is_ellipsis_body(const Block& body);
/// Whether a parameter or the result has an annotation.
bool is_annotated(const FunctionDef& function);

}  // namespace everypath::ast
