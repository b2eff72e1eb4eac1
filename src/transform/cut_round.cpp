#include "transform/cut_round.h"

#include <fmt/format.h>

#include <cstddef>
#include <utility>

#include "syntax/walk.h"
#include "transform/build.h"

namespace everypath::transform {
namespace {

/// What follows an `if` with a jump in it is copied into its branches.
constexpr std::size_t kMostJumpsInACutRound = 6;

struct Jumps {
  std::size_t count = 0;
  bool is_any_enclosed = false;  // by something other than an `if`
};

/// Counts the `break` and `continue` statements that belong to the loop around `statement`.
void count_jumps(const ast::Stmt& statement, bool is_enclosed, Jumps& jumps) {
  if (statement.is<ast::Break>() || statement.is<ast::Continue>()) {
    ++jumps.count;
    jumps.is_any_enclosed |= is_enclosed;
  }
  if (ast::is_definition(statement) || statement.is<ast::LoopScope>()) return;
  const bool is_loop = statement.is<ast::While>() || statement.is<ast::For>();
  for (const ast::Block* block : blocks(statement)) {
    if (is_loop && block == blocks(statement).front()) continue;
    for (const ast::Stmt& inner : *block)
      count_jumps(inner, is_enclosed || !statement.is<ast::If>(), jumps);
  }
}

bool holds_jump(const ast::Stmt& statement) {
  Jumps jumps;
  count_jumps(statement, false, jumps);
  return jumps.count > 0;
}

}  // namespace

Obstacle find_obstacle_to_cut(const ast::Block& body) {
  Jumps jumps;
  for (const ast::Stmt& statement : body) count_jumps(statement, false, jumps);
  if (jumps.is_any_enclosed)
    return "a 'break' or 'continue' stands inside more than an 'if'; use --loop-scopes";
  if (jumps.count > kMostJumpsInACutRound) {
    return fmt::format("it has over {} of 'break' and 'continue'; use --loop-scopes",
                       kMostJumpsInACutRound);
  }
  return std::nullopt;
}

ast::Block cut_round(ast::Block body, const ast::Expr& invariant) {
  ast::Block round;
  for (auto at = body.begin(); at != body.end() && !at->is<ast::Continue>(); ++at) {
    if (at->is<ast::Break>()) return round;
    ast::Stmt& statement = round.emplace_back(std::move(*at));
    if (statement.is<ast::Return>() || statement.is<ast::Raise>()) return round;
    if (!holds_jump(statement)) continue;
    for (ast::Block* branch : blocks(statement)) {
      branch->insert(branch->end(), at + 1, body.end());
      *branch = cut_round(std::move(*branch), invariant);
    }
    if (ast::Block& then = *blocks(statement).front(); then.empty())
      then.emplace_back(Span{}, ast::Pass{});
    return round;
  }
  round.emplace_back(invariant.span, ast::Assert{invariant, {}});
  round.emplace_back(invariant.span, ast::Assume{code("False")});
  return round;
}

}  // namespace everypath::transform
