#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "syntax/ast.h"
#include "transform/facts.h"

namespace everypath::transform {

/// Finds the types and effects of one scope's expressions, at a point that its owner moves.
class Evaluator {
 public:
  Evaluator(const Scope& scope, Facts& facts)
      : scope_(scope), facts_(facts), own_(facts.of(scope)) {}

  /// Of a value that may be kept somewhere.
  Type evaluate(const ast::Expr& expression);
  /// Of a value that is only looked at.
  Type inspect(const ast::Expr& expression);
  /// Of the items of what is iterated over at once.
  Type items_of(const ast::Expr& iterable);
  /// For code that runs at some other time.
  void defer(const ast::Expr& expression);
  /// Gives up on the functions among `names`, which code that is not followed may call.
  void escape_functions(const NameSet& names);

  /// `is_fresh` says that nothing else holds the value.
  void assign(const ast::Expr& target, Type type, bool is_fresh);
  /// Records a change to the list `receiver` that may put a value of type `stored` in it.
  void mutate(const ast::Expr& receiver, Type stored);
  Type give_up(Span span);
  [[nodiscard]] bool is_fresh(const ast::Expr& expression) const;

  Store store;
  Catching catching = Catching::kNothing;
  /// The variables of the comprehensions and invariants around the point.
  std::map<std::string, Type> binders;
  std::vector<Effects*> open_loops;
  /// For each `try` around the point, every store that an exception may find.
  std::vector<Store*> open_attempts;

 private:
  // evaluator.cpp
  Type compute(const ast::Expr& expression);
  Type read(const ast::Expr& name, bool is_kept);
  Type read_local(const ast::Expr& name, bool is_kept);
  Type read_global(const ast::Expr& name);
  Type operation(const ast::Expr& expression);
  Type display(const ast::Expr& expression);
  Type comprehension_item(const ast::Comprehension& node);
  void bind(const ast::Expr& name, Type type, bool is_fresh);
  void record_mutation(const ast::Expr& receiver);
  Type remember(const ast::Expr& expression, Type type);
  [[nodiscard]] std::string builtin_called(const ast::Expr& call) const;

  // call_evaluator.cpp
  Type call(const ast::Expr& expression);
  Type user_call(const ast::Expr& expression, const Scope& callee);
  std::optional<Type> builtin_call(const std::string& name,
                                   const std::vector<ast::Expr>& arguments);
  Type method_call(const ast::Attribute& method, const ast::Call& node);
  Type list_method_call(const ast::Attribute& method, Type list, const ast::Call& node);

  const Scope& scope_;
  Facts& facts_;
  ScopeFacts& own_;
};

/// Whether `name` is one of the built-ins whose calls the evaluator follows.
bool is_followed_builtin(const std::string& name);

}  // namespace everypath::transform
