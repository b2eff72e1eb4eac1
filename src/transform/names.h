#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "syntax/ast.h"

/// Which names code binds and uses, and how to replace them.
namespace everypath::transform {

using NameSet = std::set<std::string>;
using Substitution = std::map<std::string, ast::Expr>;

/// What the statements of one scope bind.
struct Bindings {
  explicit Bindings(const ast::Block& body);

  std::map<std::string, int> counts;
  /// Bound or unbound by more than plain assignment: by `:=`, `del`, `def`, `import` and so on.
  NameSet irregular;
  /// Named by `global` or `nonlocal`.
  NameSet foreign;
  bool has_star_import = false;
};

/// Visits every expression in `block` and below, inside definitions too.
void for_each_expression(const ast::Block& block,
                         const std::function<void(const ast::Expr&)>& visit);
bool contains(const ast::Expr& root, const std::function<bool(const ast::Expr&)>& matches);

/// The names that no comprehension or lambda within `expression` binds.
NameSet free_names(const ast::Expr& expression);
NameSet free_names(const ast::Block& block);

/// Replaces free names. No binder in `expression` may capture a name of a replacement.
ast::Expr substitute(ast::Expr expression, const Substitution& replacements);

/// Hands out names that a module does not use.
class NameSupply {
 public:
  explicit NameSupply(const ast::Module& module);

  /// `total_1`, `total_2`, ... for the stem `total` or `total_7`.
  ast::Expr fresh(std::string stem);

 private:
  NameSet taken_;
  std::map<std::string, int> last_numbers_;
};

}  // namespace everypath::transform
