#include "transform/call_expander.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "syntax/walk.h"
#include "transform/build.h"
#include "transform/evaluator.h"

namespace everypath::transform {
namespace {

/// Whether a statement starts by evaluating the first of its expressions, once.
bool leads_with_expression(const ast::Stmt& statement) {
  if (const auto* node = statement.as<ast::AnnAssign>()) return static_cast<bool>(node->value);
  return statement.is<ast::ExprStmt>() || statement.is<ast::Assign>() ||
         statement.is<ast::Return>() || statement.is<ast::Raise>() || statement.is<ast::Assert>() ||
         statement.is<ast::If>() || statement.is<ast::For>() || statement.is<ast::With>() ||
         statement.is<ast::Match>();
}

}  // namespace

ast::Block CallExpander::rewrite(const ast::Block& block) {
  ast::Block result;
  for (const ast::Stmt& statement : block) {
    if (ast::is_definition(statement)) {
      result.push_back(pass_.rewrite_definition(
          statement, [&](const Scope& inner) { return expansion_.rewrite(inner); }));
    } else {
      rewrite(statement, result);
    }
    note_remaining_calls(statement);
  }
  return result;
}

void CallExpander::rewrite(const ast::Stmt& statement, ast::Block& out) {
  if (const auto* node = statement.as<ast::AugAssign>()) {
    if (node->target.is<ast::Name>() && choose(node->value, node->value)) {
      return lift_augmented(*node, out);
    }
  }
  const std::vector<const ast::Expr*> roots = expressions(statement);
  const bool lifts = (leads_with_expression(statement) || statement.is<ast::While>()) &&
                     !roots.empty() && choose(*roots.front(), *roots.front());
  ast::Stmt copy = statement;
  if (lifts && !statement.is<ast::While>()) {
    *expressions(copy).front() = lift(*roots.front(), out);
    if (statement.is<ast::ExprStmt>() && chosen_.contains(roots.front())) return;
  }
  rewrite_blocks(statement, copy);
  if (lifts && statement.is<ast::While>()) return lift_guard(std::move(copy), *roots.front(), out);
  out.push_back(std::move(copy));
}

void CallExpander::rewrite_blocks(const ast::Stmt& original, ast::Stmt& copy) {
  const std::vector<const ast::Block*> sources = blocks(original);
  const std::vector<ast::Block*> targets = blocks(copy);
  ++indentation_;  // for an `elif` too, which a lifted call turns into `else` and `if`
  for (std::size_t i = 0; i < sources.size(); ++i) *targets[i] = rewrite(*sources[i]);
  --indentation_;
}

void CallExpander::lift_guard(ast::Stmt loop, const ast::Expr& guard, ast::Block& out) {
  ast::While& node = *loop.as<ast::While>();
  LoopExit exit(std::exchange(node.orelse, {}), pass_.names);
  ast::Block body = std::move(exit.before_guard);
  const ast::Expr holds = lift(guard, body);
  body.push_back(if_statement(code("not G", {{"G", holds}}), std::move(exit.on_false_guard)));
  append(body, std::move(node.body));
  node.condition = code("True");
  node.body = std::move(body);
  out.push_back(std::move(loop));
  append(out, std::move(exit.after_loop));
}

void CallExpander::lift_augmented(const ast::AugAssign& node, ast::Block& out) {
  const bool is_direct = can_wait(node.target);
  const ast::Expr target = is_direct ? node.target : pass_.names.fresh("value");
  if (!is_direct) out.push_back(assignment(target, node.target));
  ast::Expr value = lift(node.value, out);
  out.emplace_back(node.target.span, ast::AugAssign{target, node.op, std::move(value)});
  if (!is_direct) out.push_back(assignment(node.target, target));
}

void CallExpander::note_remaining_calls(const ast::Stmt& statement) {
  // The calls in these, and in a loop's invariants, are parts of formulas.
  if (statement.is<ast::Assume>() || statement.is<ast::LoopScope>()) return;
  std::vector<const ast::Expr*> roots = expressions(statement);
  if (statement.is<ast::While>() || statement.is<ast::For>()) roots.resize(1);
  for (const ast::Expr* root : roots) {
    ast::walk(*root, [&](const ast::Expr& part) {
      const auto* call = part.as<ast::Call>();
      const auto* name = call && !judged_.contains(&part) ? call->callee->as<ast::Name>() : nullptr;
      if (const Scope* callee = name ? pass_.program.definition_of(name->id, scope_) : nullptr) {
        note(part, *callee,
             pass_.program.callee_of(part, scope_)
                 ? "no statement can be put before this part of an expression"
                 : "it is a generator, is decorated, or may be rebound or not yet defined");
      }
      return true;
    });
  }
}

void CallExpander::note(const ast::Expr& call, const Scope& callee, std::string_view reason) {
  if (!expansion_.concerns(callee)) return;
  pass_.notes.push_back(
      {call.span, fmt::format("call of {} left as it is: {}", callee.function->name, reason)});
}

/// Returns whether `expression` holds a call that will be expanded.
bool CallExpander::choose(const ast::Expr& expression, const ast::Expr& root) {
  bool holds = choose_call(expression, root);
  const std::vector<const ast::Expr*> parts = children(expression);
  const std::size_t count = liftable_children(expression);
  for (std::size_t i = 0; i < count; ++i) holds = choose(*parts[i], root) || holds;
  if (holds) holders_.insert(&expression);
  return holds;
}

bool CallExpander::choose_call(const ast::Expr& call, const ast::Expr& root) {
  const Scope* callee = pass_.program.callee_of(call, scope_);
  if (!callee || !expansion_.concerns(*callee)) return false;
  judged_.insert(&call);
  const auto arguments = bind_arguments(*call.as<ast::Call>(), *callee->function);
  const CallSite site{
      call, root, scope_, *callee, arguments.value_or(std::vector<Argument>()), indentation_};
  Obstacle obstacle;
  if (!arguments) {
    obstacle = "its arguments do not plainly match the parameters, or a default is no literal";
  } else if (scope_.uses_reflection) {
    obstacle = "the caller may look at its own variables by name";
  } else {
    obstacle = expansion_.find_obstacle(site);
  }
  if (obstacle) {
    note(call, *callee, *obstacle);
  } else {
    chosen_.emplace(&call, site);
  }
  return !obstacle;
}

/// How many of its first children can be computed ahead, with nothing happening between them.
std::size_t CallExpander::liftable_children(const ast::Expr& expression) const {
  if (expression.is<ast::Lambda>()) return 0;
  if (expression.is<ast::Walrus>() || expression.is<ast::Comprehension>()) return 1;
  if (expression.is<ast::Compare>()) return 2;
  if (expression.is<ast::Interpolation>()) return 1;
  const std::vector<const ast::Expr*> parts = children(expression);
  if (expression.is<ast::Logical>()) {
    // Once lifted, the truth of an operand is asked for twice.
    const bool is_observable =
        pass_.program.defines_truth() && facts_.type_of(expression) == Type::Kind::kUnknown;
    return is_observable ? 1 : parts.size();
  }
  const auto is_unpacked = [&](const ast::Expr* part) {
    const auto is_it = [&](const auto& item) { return &*item.value == part; };
    if (const auto* call = expression.as<ast::Call>()) {
      const auto found = std::find_if(call->keywords.begin(), call->keywords.end(), is_it);
      if (found != call->keywords.end()) return found->name.empty();
    } else if (const auto* dict = expression.as<ast::Dict>()) {
      const auto found = std::find_if(dict->items.begin(), dict->items.end(), is_it);
      if (found != dict->items.end()) return !found->key;
    }
    return part->is<ast::Starred>() || part->is<ast::Slice>() || part->is<ast::Interpolation>() ||
           part->is<ast::NamedCharacter>();
  };
  // These do not fit in a variable, so nothing after one can go ahead of it.
  const auto last = std::find_if(parts.begin(), parts.end(), is_unpacked);
  return std::min(static_cast<std::size_t>(last - parts.begin()) + 1, parts.size());
}

ast::Expr CallExpander::lift(const ast::Expr& expression, ast::Block& out) {
  if (!holders_.contains(&expression)) return expression;
  if (const auto found = chosen_.find(&expression); found != chosen_.end()) {
    return lift_call(found->second, out);
  }
  const std::vector<const ast::Expr*> parts = children(expression);
  if (std::any_of(parts.begin() + 1, parts.end(),
                  [&](auto* part) { return holders_.contains(part); })) {
    if (const auto* node = expression.as<ast::Logical>()) return lift_logical(*node, out);
    if (const auto* node = expression.as<ast::Conditional>()) return lift_conditional(*node, out);
  }
  return lift_operands(expression, out);
}

ast::Expr CallExpander::lift_call(const CallSite& site, ast::Block& out) {
  const ast::FunctionDef& function = *site.callee.function;
  Substitution parameters;
  for (const auto& [index, value] : site.arguments) {
    const std::string& name = function.parameters[index].name;
    lift_into(parameters[name] = pass_.names.fresh(name), *value, out);
  }
  ast::Expr result = pass_.names.fresh(function.name + "_result");
  result.span = site.call.span;
  append(out, expansion_.expand(site, std::move(parameters), result));
  return result;
}

ast::Expr CallExpander::lift_operands(const ast::Expr& expression, ast::Block& out) {
  ast::Expr result = expression;
  const std::vector<const ast::Expr*> sources = children(expression);
  const std::vector<ast::Expr*> targets = children(result);
  std::size_t last = sources.size() - 1;
  while (!holders_.contains(sources[last])) --last;
  for (std::size_t i = 0; i <= last; ++i) {
    if (i == last || chosen_.contains(sources[i]) || can_wait(*sources[i])) {
      *targets[i] = lift(*sources[i], out);
    } else {
      lift_into(*targets[i] = pass_.names.fresh("value"), *sources[i], out);
    }
  }
  return result;
}

ast::Expr CallExpander::lift_logical(const ast::Logical& node, ast::Block& out) {
  ast::Expr result = pass_.names.fresh("value");
  const ast::Expr goes_on = code(node.op == ast::LogicalOp::kAnd ? "R" : "not R", {{"R", result}});
  lift_into(result, node.operands.front(), out);
  for (std::size_t i = 1; i < node.operands.size(); ++i) {
    ast::Block next;
    lift_into(result, node.operands[i], next);
    out.push_back(if_statement(goes_on, std::move(next)));
  }
  return result;
}

ast::Expr CallExpander::lift_conditional(const ast::Conditional& node, ast::Block& out) {
  ast::Expr condition = lift(*node.condition, out);
  ast::Expr result = pass_.names.fresh("value");
  ast::Block then;
  ast::Block otherwise;
  lift_into(result, *node.then, then);
  lift_into(result, *node.otherwise, otherwise);
  out.push_back(if_statement(std::move(condition), std::move(then), std::move(otherwise)));
  return result;
}

void CallExpander::lift_into(const ast::Expr& target, const ast::Expr& expression,
                             ast::Block& out) {
  ast::Expr value = lift(expression, out);
  out.push_back(assignment(target, std::move(value)));
}

/// Whether evaluating `expression` after a call is the same as evaluating it before.
bool CallExpander::can_wait(const ast::Expr& expression) const {
  if (const auto* method = expression.as<ast::Attribute>()) {
    return facts_.type_of(*method->object).kind() == Type::Kind::kList &&
           (method->name == "append" || method->name == "extend" || method->name == "insert") &&
           can_wait(*method->object);
  }
  const auto* name = expression.as<ast::Name>();
  if (!name) return is_literal(expression);
  const Program& program = pass_.program;
  if (const Scope* function = program.function_named(name->id, scope_)) {
    if (function->position <= scope_.position || !program.runs_code_before(*function)) return true;
  }
  if (program.is_builtin(name->id, scope_)) return is_followed_builtin(name->id);
  return scope_.locals.contains(name->id) && !scope_.untracked.contains(name->id) &&
         !facts_.unbound_reads.contains(name->id);
}

}  // namespace everypath::transform
