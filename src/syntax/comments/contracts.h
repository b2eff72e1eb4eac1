#pragma once

#include <optional>
#include <string>
#include <vector>

#include "syntax/ast.h"
#include "syntax/source.h"

namespace everypath::syntax {

/// The clauses of a docstring, each kind in the order written.
struct Contract {
  std::vector<ast::Clause> pre;
  std::vector<ast::Clause> post;
  std::vector<ast::Clause> raises;  // one for each exception class
  std::vector<ast::Clause> inv;
  /// Whether there is a `raises:` clause, though it may list nothing.
  bool declares_raises = false;
  /// Whether a field of Sphinx lists some, which may refer to a class that the module cannot name.
  bool documents_raises = false;
  /// The names in `post[x, y]:`, which alone may be mutated, and where that stands.
  std::vector<std::string> mutated;
  std::optional<Span> mutated_at;
  /// If a clause is malformed, this says why, and all else is empty.
  std::optional<SyntaxError> fault;

  [[nodiscard]] bool empty() const {
    return pre.empty() && post.empty() && inv.empty() && raises.empty() && !declares_raises &&
           !mutated_at;
  }
};

/// Reads the docstring of a function's `body`, if it has one.
Contract read_contract(const ast::Block& body);
/// The same for a class, which takes only `inv:`.
Contract read_class_contract(const ast::Block& body);

/// The `>>>` statements in the docstring of `body`, without those that do not parse.
ast::Block doctest_calls(const ast::Block& body);

}  // namespace everypath::syntax
