#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "support/span.h"
#include "syntax/ast.h"
#include "syntax/contracts.h"

namespace everypath::lowering {

using NameSet = std::set<std::string, std::less<>>;

/// What the text of one function, class body, comprehension or module does with names.
struct Scope {
  /// Its own variables, parameters included, each with its rank in order of appearance.
  std::map<std::string, std::size_t, std::less<>> bound;
  NameSet globals;                                     // declared so
  std::map<std::string, Span, std::less<>> nonlocals;  // declared so, and where
  NameSet free;      // what it, or anything in it, may find in an enclosing function
  NameSet captured;  // what the functions in it look for outside themselves
  NameSet deleted;   // what can become unbound again
  NameSet walrus;    // what `:=` assigns, here or in a comprehension
  bool yields = false;
  bool asserts = false;
  syntax::Contract contract;
};

/// `name` as it reads inside the class `owner`, which is empty outside any class.
std::string mangle(std::string_view name, std::string_view owner);

/// Analyses each scope once. The nodes must outlive it. Throws `syntax::SyntaxError` where
/// CPython's symbol table does.
class Scopes {
 public:
  explicit Scopes(bool reads_contracts) : reads_contracts_(reads_contracts) {}

  const Scope& of(const ast::Module& module);
  const Scope& of(const ast::FunctionDef& function, std::string_view owner);
  const Scope& of(const ast::ClassDef& definition);
  const Scope& of(const ast::Lambda& lambda, std::string_view owner);
  /// Without its first iterable, which belongs to the scope around it.
  const Scope& of(const ast::Comprehension& comprehension, std::string_view owner);
  /// An expression that is a function of its own, as a clause is, binding what `target` names.
  Scope of_expression(const ast::Expr& body, const ast::Expr* target, std::string_view owner);

 private:
  const Scope* find(const void* node) const;

  bool reads_contracts_;
  std::unordered_map<const void*, Scope> known_;
};

}  // namespace everypath::lowering
