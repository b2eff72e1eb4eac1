#include "transform/build.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "syntax/parser.h"
#include "syntax/walk.h"

namespace everypath::transform {
namespace {

/// Whether `block` has a `break` or `continue` of a loop around it.
bool jumps_out(const ast::Block& block) {
  bool found = false;
  ast::walk(block, [&](const ast::Stmt& statement) {
    found = found || statement.is<ast::Break>() || statement.is<ast::Continue>();
    if (statement.is<ast::While>() || statement.is<ast::For>()) {
      found = found || jumps_out(*blocks(statement).back());
      return false;
    }
    return !statement.is<ast::LoopScope>();
  });
  return found;
}

}  // namespace

ast::Expr code(std::string_view pattern, const Substitution& parts) {
  return substitute(syntax::parse_expression(pattern), parts);
}

ast::Stmt assignment(ast::Expr target, ast::Expr value) {
  const Span span = value.span;
  return {span, ast::Assign{{std::move(target)}, std::move(value)}};
}

ast::Stmt havoc(ast::Expr target, std::string_view annotation) {
  ast::Havoc node{std::move(target), {}};
  if (!annotation.empty()) node.annotation = code(annotation);
  return {{}, std::move(node)};
}

ast::Stmt if_statement(ast::Expr condition, ast::Block body, ast::Block orelse) {
  const Span span = condition.span;
  return {span, ast::If{span, std::move(condition), std::move(body), std::move(orelse)}};
}

ast::Expr conjunction(std::vector<ast::Expr> conditions) {
  if (conditions.size() == 1) return std::move(conditions.front());
  const Span span = conditions.front().span;
  ast::Logical all{ast::LogicalOp::kAnd, {}};
  for (ast::Expr& condition : conditions) {
    auto* inner = condition.as<ast::Logical>();
    if (inner && inner->op == ast::LogicalOp::kAnd) {
      std::move(inner->operands.begin(), inner->operands.end(), std::back_inserter(all.operands));
    } else {
      all.operands.push_back(std::move(condition));
    }
  }
  return {span, std::move(all)};
}

void append(ast::Block& block, ast::Block more) {
  std::move(more.begin(), more.end(), std::back_inserter(block));
}

LoopExit::LoopExit(ast::Block orelse, NameSupply& names) {
  if (jumps_out(orelse)) {
    // Inside, this loop would take the jumps that are meant for the one around it.
    const ast::Expr flag = names.fresh("finished");
    before_guard.push_back(assignment(flag, code("False")));
    on_false_guard.push_back(assignment(flag, code("True")));
    after_loop.push_back(if_statement(flag, std::move(orelse)));
  } else {
    on_false_guard = std::move(orelse);
  }
  if (!ends_abruptly(on_false_guard)) on_false_guard.emplace_back(Span{}, ast::Break{});
}

bool is_abrupt(const ast::Stmt& statement) {
  return statement.is<ast::Return>() || statement.is<ast::Break>() ||
         statement.is<ast::Continue>() || statement.is<ast::Raise>();
}

bool ends_abruptly(const ast::Block& block) { return !block.empty() && is_abrupt(block.back()); }

Extent extent_of(const ast::Block& block) {
  Extent whole{block.size()};
  for (const ast::Stmt& statement : block) {
    const auto* branch = statement.as<ast::If>();
    for (const ast::Block* inner : blocks(statement)) {
      const bool is_elif =
          branch && inner == &branch->orelse && inner->size() == 1 && inner->front().is<ast::If>();
      const std::size_t indents = is_elif ? 0 : (statement.is<ast::Match>() ? 2 : 1);
      const Extent part = extent_of(*inner);
      whole.statements += part.statements;
      whole.indentation = std::max(whole.indentation, part.indentation + indents);
      whole.depth = std::max(whole.depth, part.depth + 1);
    }
  }
  return whole;
}

}  // namespace everypath::transform
