#include "syntax/ast.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <variant>

namespace everypath::ast {

Expr::Expr() = default;
Expr::Expr(const Expr& other) = default;
Expr::Expr(Expr&& other) noexcept = default;
Expr::~Expr() = default;

Expr& Expr::operator=(Expr other) noexcept {
  span = other.span;
  node = std::move(other.node);
  return *this;
}

Stmt::Stmt() = default;
Stmt::Stmt(const Stmt& other) = default;
Stmt::Stmt(Stmt&& other) noexcept = default;
Stmt::~Stmt() = default;

Stmt& Stmt::operator=(Stmt other) noexcept {
  span = other.span;
  node = std::move(other.node);
  return *this;
}

Span header_span(const Stmt& statement) {
  return std::visit(
      [&](const auto& node) {
        if constexpr (requires { node.header; }) {
          return node.header;
        } else {
          return statement.span;
        }
      },
      statement.node);
}

const Expr* docstring(const Block& body) {
  const auto* first = body.empty() ? nullptr : body.front().as<ExprStmt>();
  if (!first) return nullptr;
  const auto* joined = first->value.as<JoinedStr>();
  return first->value.is<Str>() || (joined && !joined->is_f_string) ? &first->value : nullptr;
}

bool is_annotated(const FunctionDef& function) {
  return function.returns || std::ranges::any_of(function.parameters, [](const Parameter& each) {
           return static_cast<bool>(each.annotation);
         });
}

bool is_ellipsis_body(const Block& body) {
  const std::size_t expected = docstring(body) ? 2 : 1;
  const auto* last = body.size() == expected ? body.back().as<ExprStmt>() : nullptr;
  return last && last->value.is<Ellipsis>();
}

}  // namespace everypath::ast
