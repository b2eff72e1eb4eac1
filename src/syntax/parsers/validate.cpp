#include "syntax/parsers/validate.h"

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "syntax/tokens/token_stream.h"
#include "syntax/walk.h"

namespace everypath::syntax {
namespace {

/// CPython's limit on the loops, `try` and `with` blocks around a statement.
constexpr std::uint32_t kMaxControlBlocks = 20;

enum class Owner : std::uint8_t { kModule, kClass, kFunction, kAsyncFunction };

/// What surrounds a node.
struct Surroundings {
  Dialect dialect = Dialect::kPython;
  bool checks_placement = true;
  Owner owner = Owner::kModule;
  bool may_break = false;
  bool may_return = false;
  bool in_star_handler = false;
  bool in_try = false;
  bool in_comprehension = false;
  bool in_generator_expression = false;
  bool in_iterable = false;  // of a comprehension
  std::uint32_t control_blocks = 0;
  std::uint32_t depth = 0;

  [[nodiscard]] Surroundings inside(Owner new_owner) const {
    return {.dialect = dialect,
            .checks_placement = checks_placement,
            .owner = new_owner,
            .may_return = new_owner >= Owner::kFunction,
            .depth = depth};
  }
  [[nodiscard]] bool may_await() const {
    return owner == Owner::kAsyncFunction || in_generator_expression;
  }
};

void require(bool holds, Span span, std::string_view message) {
  if (!holds) throw SyntaxError(span, std::string(message));
}

std::string_view describe_target(const ast::Expr& target) {
  if (target.is<ast::Call>()) return "a function call";
  if (target.is<ast::Compare>()) return "a comparison";
  if (target.is<ast::Starred>()) return "a starred expression here";
  if (unpacked_items(target)) return "several targets here";
  return children(target).empty() ? "a literal" : "an expression";
}

void check_single_target(const ast::Expr& target, std::string_view verb = "assign to") {
  if (const auto* name = target.as<ast::Name>()) {
    if (name->id != "__debug__") return;
    throw SyntaxError(target.span, fmt::format("cannot {} __debug__", verb));
  }
  if (target.is<ast::Attribute>() || target.is<ast::Subscript>()) return;
  throw SyntaxError(target.span, fmt::format("cannot {} {}", verb, describe_target(target)));
}

void check_target(const ast::Expr& target) {
  const auto* items = unpacked_items(target);
  if (!items) return check_single_target(target);
  bool has_star = false;
  for (const ast::Expr& item : *items) {
    const auto* starred = item.as<ast::Starred>();
    require(!starred || !std::exchange(has_star, true), item.span,
            "an assignment can have only one starred target");
    check_target(starred ? *starred->value : item);
  }
}

void check_deleted(const ast::Expr& target) {
  const auto* items = unpacked_items(target);
  if (!items) return check_single_target(target, "delete");
  for (const ast::Expr& item : *items) check_deleted(item);
}

void check_expression(const ast::Expr& expression, Surroundings around);

void check_unstarred(const ast::Expr& expression, const Surroundings& around) {
  require(!expression.is<ast::Starred>() || !around.checks_placement, expression.span,
          "cannot use a starred expression here");
  check_expression(expression, around);
}

void check_comprehension(const ast::Comprehension& node, Span span, const Surroundings& around) {
  Surroundings inner = around;
  inner.in_comprehension = true;
  inner.in_generator_expression |= node.kind == ast::Comprehension::Kind::kGenerator;
  for (const ast::ForClause& clause : node.clauses) {
    require(!clause.is_async || !around.checks_placement || inner.may_await(), span,
            "asynchronous comprehension outside an async function");
    Surroundings iterable = &clause == &node.clauses.front() ? around : inner;
    iterable.in_iterable = true;
    check_expression(*clause.iterable, iterable);
    check_target(*clause.target);
    check_expression(*clause.target, inner);
    for (const ast::Expr& condition : clause.conditions) check_expression(condition, inner);
  }
  check_expression(*node.element, inner);
  if (node.value) check_expression(*node.value, inner);
}

void check_placement(const ast::Expr& expression, const Surroundings& around) {
  const Span span = expression.span;
  if (expression.is<ast::Yield>() || expression.is<ast::YieldFrom>()) {
    require(!around.in_comprehension, span, "'yield' inside a comprehension");
    require(around.owner >= Owner::kFunction, span, "'yield' outside a function");
    require(expression.is<ast::Yield>() || around.owner != Owner::kAsyncFunction, span,
            "'yield from' inside an async function");
  } else if (expression.is<ast::Await>()) {
    require(around.may_await(), span, "'await' outside an async function");
  } else if (const auto* walrus = expression.as<ast::Walrus>()) {
    check_single_target(*walrus->target);
    require(!around.in_iterable, span, "':=' cannot be used in the iterable of a comprehension");
    require(!around.in_comprehension || around.owner != Owner::kClass, span,
            "':=' cannot be used in a comprehension in a class body");
  }
}

void check_expression(const ast::Expr& expression, Surroundings around) {
  check_depth(++around.depth, expression.span);
  if (expression.is<ast::Name>()) return;
  if (around.checks_placement) check_placement(expression, around);
  if (const auto* comprehension = expression.as<ast::Comprehension>()) {
    return check_comprehension(*comprehension, expression.span, around);
  }
  const auto* lambda = expression.as<ast::Lambda>();
  const bool unpacks =
      unpacked_items(expression) || expression.is<ast::Set>() || expression.is<ast::Call>();
  for (const ast::Expr* child : children(expression)) {
    if (unpacks) {
      check_expression(*child, around);
    } else {
      check_unstarred(*child,
                      lambda && child == &*lambda->body ? around.inside(Owner::kFunction) : around);
    }
  }
}

void check_targets(const ast::Stmt& statement) {
  if (const auto* assign = statement.as<ast::Assign>()) {
    for (const ast::Expr& target : assign->targets) check_target(target);
  } else if (const auto* augmented = statement.as<ast::AugAssign>()) {
    check_single_target(augmented->target);
  } else if (const auto* annotated = statement.as<ast::AnnAssign>()) {
    check_single_target(annotated->target, "annotate");
  } else if (const auto* deletion = statement.as<ast::Delete>()) {
    for (const ast::Expr& target : deletion->targets) check_deleted(target);
  } else if (const auto* loop = statement.as<ast::For>()) {
    check_target(loop->target);
  } else if (const auto* with = statement.as<ast::With>()) {
    for (const ast::WithItem& item : with->items) {
      if (item.target) check_target(*item.target);
    }
  }
}

void check_placement(const ast::Stmt& statement, const Surroundings& around) {
  const Span span = header_span(statement);
  const auto check_jump = [&](bool is_allowed, std::string_view keyword, std::string_view home) {
    if (is_allowed) return;
    throw SyntaxError(span, around.in_star_handler
                                ? fmt::format("'{}' cannot leave an 'except*' block", keyword)
                                : fmt::format("'{}' outside a {}", keyword, home));
  };
  if (statement.is<ast::Break>()) check_jump(around.may_break, "break", "loop");
  if (statement.is<ast::Continue>()) check_jump(around.may_break, "continue", "loop");
  if (statement.is<ast::Return>()) check_jump(around.may_return, "return", "function");

  const bool at_top = around.owner == Owner::kModule;
  require(!at_top || !statement.is<ast::Nonlocal>(), span, "'nonlocal' outside a function");
  const auto* import_from = statement.as<ast::ImportFrom>();
  require(at_top || !import_from || import_from->names.front().name != "*", span,
          "'import *' is allowed only at the top level");
  const auto* import = statement.as<ast::Import>();
  const bool is_lazy = (import && import->is_lazy) || (import_from && import_from->is_lazy);
  require(!is_lazy || (at_top && !around.in_try), span,
          "a lazy import is allowed only at the top level, outside 'try'");
  const auto* loop = statement.as<ast::For>();
  const auto* with = statement.as<ast::With>();
  require(around.may_await() || !((loop && loop->is_async) || (with && with->is_async)), span,
          "'async' statement outside an async function");
}

Surroundings surroundings_of(const ast::Block& block, const ast::Stmt& owner, Surroundings around) {
  if (const auto* function = owner.as<ast::FunctionDef>()) {
    return around.inside(function->is_async ? Owner::kAsyncFunction : Owner::kFunction);
  }
  if (owner.is<ast::ClassDef>()) return around.inside(Owner::kClass);

  const bool is_body = &block == blocks(owner).front();
  const bool is_loop_body = is_body && (owner.is<ast::While>() || owner.is<ast::For>());
  around.may_break |= is_loop_body || owner.is<ast::LoopScope>();
  around.may_return |= owner.is<ast::MethodFrame>();
  const auto* attempt = owner.as<ast::Try>();
  around.in_try |= attempt != nullptr;
  if (attempt && attempt->is_star && !is_body && &block != &attempt->orelse &&
      &block != &attempt->finally) {
    around.in_star_handler = true;
    around.may_break = around.may_return = false;
  }
  const bool is_control_block = is_loop_body || (is_body && (attempt || owner.is<ast::With>()));
  if (is_control_block && around.dialect == Dialect::kPython &&
      ++around.control_blocks > kMaxControlBlocks) {
    throw SyntaxError(header_span(owner),
                      fmt::format("too many nested loops, 'try' and 'with' blocks: the limit is {}",
                                  kMaxControlBlocks));
  }
  return around;
}

void check_block(const ast::Block& block, Surroundings around) {
  ++around.depth;
  for (const ast::Stmt& statement : block) {
    check_depth(around.depth, header_span(statement));
    check_targets(statement);
    if (around.checks_placement) check_placement(statement, around);
    // The grammar lets a star into a definition's header only where it is allowed.
    const bool may_unpack = ast::is_definition(statement) || statement.is<ast::TypeAlias>();
    for (const ast::Expr* expression : expressions(statement)) {
      may_unpack ? check_expression(*expression, around) : check_unstarred(*expression, around);
    }
    for (const ast::Block* inner : blocks(statement)) {
      check_block(*inner, surroundings_of(*inner, statement, around));
    }
  }
}

const ast::ImportFrom* as_future_import(const ast::Stmt& statement) {
  const auto* import = statement.as<ast::ImportFrom>();
  return import && import->level == 0 && import->module == "__future__" ? import : nullptr;
}

void check_future_imports(const ast::Block& module) {
  constexpr std::string_view kFeatures =
      " absolute_import annotations barry_as_FLUFL division generator_stop generators"
      " nested_scopes print_function unicode_literals with_statement ";
  bool may_come = true;
  for (const ast::Stmt& statement : module) {
    const ast::ImportFrom* import = as_future_import(statement);
    if (!import) {
      may_come = &statement == &module.front() && ast::docstring(module);
      continue;
    }
    require(may_come, statement.span,
            "from __future__ imports must occur at the beginning of the file");
    for (const ast::ImportedName& feature : import->names) {
      require(kFeatures.find(' ' + feature.name + ' ') != std::string_view::npos, feature.span,
              fmt::format("future feature {} is not defined", feature.name));
    }
  }
}

}  // namespace

void validate(const ast::Block& module, Dialect dialect) {
  if (dialect == Dialect::kPython) check_future_imports(module);
  check_block(module, {.dialect = dialect, .may_return = dialect == Dialect::kMinipy});
}

void validate_shapes(const ast::Block& module) { check_block(module, {.checks_placement = false}); }

void validate(const ast::Expr& expression) { check_unstarred(expression, {}); }

}  // namespace everypath::syntax
