#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "syntax/ast.h"
#include "syntax/comments/contracts.h"
#include "transform/names.h"
#include "transform/type.h"

namespace everypath::transform {

/// Which exceptions the surrounding code may catch or excuse.
enum class Catching : std::uint8_t { kNothing, kNotAssertions, kAnything };

/// The top-level code, or the body of a function.
struct Scope {
  const ast::FunctionDef* function = nullptr;  // null at the top level
  const ast::Block* body = nullptr;
  std::size_t position = 0;  // of the top-level statement that holds it
  bool is_method = false;
  bool is_nested = false;  // in another function
  syntax::Contract contract;

  NameSet locals;
  /// Locals, and those of the functions around it.
  NameSet hidden_globals;
  /// Names that an inner function or class mentions.
  NameSet captured;
  /// Names whose values are not followed: irregularly bound, or bound by another scope too.
  NameSet untracked;
  bool uses_reflection = false;  // as by `locals()` or `eval`

  [[nodiscard]] bool is_summary() const { return function && ast::is_ellipsis_body(*body); }
  [[nodiscard]] bool has_parameter(const std::string& name) const;
};

/// A parameter's type as the engine reads it.
struct Declared {
  Type type = Type::Kind::kUnknown;
  bool is_exact = false;  // every value of `type` is allowed
};

/// An argument or a default, and the index of the parameter that it goes to.
struct Argument {
  std::size_t parameter = 0;
  const ast::Expr* value = nullptr;
};

/// The scopes of a module and what its global names mean. Points into the module.
class Program {
 public:
  explicit Program(const ast::Module& module);

  /// The top-level code comes first.
  [[nodiscard]] const std::deque<Scope>& scopes() const { return scopes_; }
  [[nodiscard]] const Scope& scope_of(const ast::FunctionDef& function) const;

  /// A top-level function called `name`, of any kind, that no local of `user` hides; or null.
  [[nodiscard]] const Scope* definition_of(const std::string& name, const Scope& user) const;
  /// The plain top-level function that `name` always means in `user`, or null.
  [[nodiscard]] const Scope* function_named(const std::string& name, const Scope& user) const;
  /// The same for the callee of `call`, if it is sure to be defined when the call is made.
  [[nodiscard]] const Scope* callee_of(const ast::Expr& call, const Scope& user) const;
  /// Whether nothing in the program binds `name` for `user`.
  [[nodiscard]] bool is_builtin(const std::string& name, const Scope& user) const;
  /// Whether one top-level assignment is all that binds the global `name`.
  [[nodiscard]] bool is_constant(const std::string& name) const {
    return constants_.contains(name);
  }
  /// Whether `name` is used anywhere, as a variable or as an attribute.
  [[nodiscard]] bool mentions(const std::string& name) const { return mentioned_.contains(name); }
  /// Whether top-level code may call something before `function` is defined.
  [[nodiscard]] bool runs_code_before(const Scope& function) const;
  /// Whether a class has a say in the truth of its objects.
  [[nodiscard]] bool defines_truth() const { return defines_truth_; }

  [[nodiscard]] Declared declared(const ast::Expr& annotation, const Scope& user) const;
  [[nodiscard]] Declared declared(const ast::Parameter& parameter, const Scope& owner) const;

  /// What an `except` or a `raises:` with these classes lets pass for handled.
  [[nodiscard]] Catching catching(const ast::Expr& classes, const Scope& user) const;

 private:
  void add_scopes(const ast::Stmt& statement, const Scope& outer, std::size_t position,
                  bool in_class);
  void find_fixed_globals(const ast::Block& body);
  [[nodiscard]] std::string type_name(const ast::Expr& annotation, const Scope& user) const;

  std::deque<Scope> scopes_;
  std::map<const ast::FunctionDef*, const Scope*> by_function_;
  std::map<std::string, const Scope*> definitions_;
  std::map<std::string, const Scope*> functions_;  // those that are plain and never rebound
  Bindings globals_;
  NameSet rebound_globals_;  // by a `global` statement
  NameSet constants_;
  NameSet from_typing_;
  NameSet mentioned_;
  std::vector<const ast::Stmt*> running_;  // top-level statements that call something
  bool defines_truth_ = false;
};

/// The arguments of `call` in the order of their evaluation, then the defaults that it needs.
/// Nothing if they do not match, if either side has a `*`, or if such a default is no literal.
std::optional<std::vector<Argument>> bind_arguments(const ast::Call& call,
                                                    const ast::FunctionDef& callee);

bool is_literal(const ast::Expr& expression);
bool is_builtin_exception(const std::string& name);

}  // namespace everypath::transform
