#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/ast.h"
#include "transform/pass.h"

namespace everypath::transform {

/// A call of one of the program's functions.
struct CallSite {
  const ast::Expr& call;
  const ast::Expr& root;  // the whole expression that it is in
  const Scope& caller;
  const Scope& callee;
  std::vector<Argument> arguments;
  std::size_t indentation = 0;
};

/// What calls are to be replaced by.
class Expansion {
 public:
  Expansion() = default;
  Expansion(const Expansion&) = delete;
  Expansion& operator=(const Expansion&) = delete;
  virtual ~Expansion() = default;

  /// Whether calls of `callee` are meant at all; one that is meant and stays gets a note.
  [[nodiscard]] virtual bool concerns(const Scope& callee) const = 0;
  virtual Obstacle find_obstacle(const CallSite& site) = 0;
  /// Statements that leave the call's value in `result`. `parameters` has a new variable for each
  /// parameter, which holds its argument.
  virtual ast::Block expand(const CallSite& site, Substitution parameters,
                            const ast::Expr& result) = 0;
  /// The new body of a function.
  virtual ast::Block rewrite(const Scope& scope) = 0;
};

/// Lifts the calls of one scope out of their expressions and expands them, keeping the order of
/// evaluation and short circuits.
class CallExpander {
 public:
  CallExpander(Pass& pass, const Scope& scope, Expansion& expansion)
      : pass_(pass), scope_(scope), facts_(pass.facts.of(scope)), expansion_(expansion) {}

  ast::Block run() { return rewrite(*scope_.body); }

 private:
  // Statements.
  ast::Block rewrite(const ast::Block& block);
  void rewrite(const ast::Stmt& statement, ast::Block& out);
  void rewrite_blocks(const ast::Stmt& original, ast::Stmt& copy);
  void lift_guard(ast::Stmt loop, const ast::Expr& guard, ast::Block& out);
  void lift_augmented(const ast::AugAssign& node, ast::Block& out);
  void note_remaining_calls(const ast::Stmt& statement);

  // Choosing the calls.
  bool choose(const ast::Expr& expression, const ast::Expr& root);
  bool choose_call(const ast::Expr& call, const ast::Expr& root);
  [[nodiscard]] std::size_t liftable_children(const ast::Expr& expression) const;
  void note(const ast::Expr& call, const Scope& callee, std::string_view reason);

  // Expressions. Each adds to `out` what must run first, and returns what is left.
  ast::Expr lift(const ast::Expr& expression, ast::Block& out);
  ast::Expr lift_call(const CallSite& site, ast::Block& out);
  ast::Expr lift_operands(const ast::Expr& expression, ast::Block& out);
  ast::Expr lift_logical(const ast::Logical& node, ast::Block& out);
  ast::Expr lift_conditional(const ast::Conditional& node, ast::Block& out);
  void lift_into(const ast::Expr& target, const ast::Expr& expression, ast::Block& out);
  [[nodiscard]] bool can_wait(const ast::Expr& expression) const;

  Pass& pass_;
  const Scope& scope_;
  const ScopeFacts& facts_;
  Expansion& expansion_;
  std::size_t indentation_ = 0;
  std::map<const ast::Expr*, CallSite> chosen_;
  std::set<const ast::Expr*> holders_;  // of a chosen call, and those calls
  std::set<const ast::Expr*> judged_;
};

}  // namespace everypath::transform
