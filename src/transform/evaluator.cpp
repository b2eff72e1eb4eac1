// Names, operators, displays and assignment.

#include "transform/evaluator.h"

#include <utility>

#include "syntax/walk.h"

namespace everypath::transform {
namespace {

std::optional<Type> type_of_constant(const ast::Expr& expression) {
  using enum Type::Kind;
  if (expression.is<ast::None>()) return kNone;
  if (expression.is<ast::Bool>()) return kBool;
  if (expression.is<ast::Int>()) return kInt;
  if (expression.is<ast::Float>()) return kFloat;
  if (expression.is<ast::Str>() || expression.is<ast::NamedCharacter>()) return kStr;
  if (expression.is<ast::Bytes>() || expression.is<ast::Imaginary>() ||
      expression.is<ast::Ellipsis>()) {
    return kData;
  }
  return std::nullopt;
}

bool is_generator_expression(const ast::Expr& expression) {
  const auto* node = expression.as<ast::Comprehension>();
  return node && node->kind == ast::Comprehension::Kind::kGenerator;
}

}  // namespace

Type Evaluator::evaluate(const ast::Expr& expression) {
  return remember(expression, expression.is<ast::Name>() ? read(expression, /*is_kept=*/true)
                                                         : compute(expression));
}

Type Evaluator::inspect(const ast::Expr& expression) {
  if (expression.is<ast::Name>()) return remember(expression, read(expression, /*is_kept=*/false));
  if (!expression.is<ast::Logical>()) return evaluate(expression);
  Type type;
  for (const ast::Expr* operand : children(expression)) type = type.join(inspect(*operand));
  return remember(expression, type);
}

Type Evaluator::remember(const ast::Expr& expression, Type type) {
  // Once code that is not followed has run, any list may hold anything.
  if (own_.effects.opaque && !type.is_immutable()) type = Type::Kind::kUnknown;
  if (type == Type::Kind::kUnknown) give_up(expression.span);
  Type& known = own_.types[&expression];
  known = known.join(type);
  return type;
}

Type Evaluator::give_up(Span span) {
  if (!own_.effects.opaque) own_.effects.opaque = span;
  for (Effects* effects : open_loops) {
    if (!effects->opaque) effects->opaque = span;
  }
  return Type::Kind::kUnknown;
}

Type Evaluator::read(const ast::Expr& name, bool is_kept) {
  const std::string& id = name.as<ast::Name>()->id;
  if (const auto found = binders.find(id); found != binders.end()) return found->second;
  escape_functions({id});
  return scope_.locals.contains(id) ? read_local(name, is_kept) : read_global(name);
}

Type Evaluator::read_local(const ast::Expr& name, bool is_kept) {
  const std::string& id = name.as<ast::Name>()->id;
  const Variable variable = store.get(id);
  if (variable.may_be_unbound) own_.unbound_reads.insert(id);
  if (is_kept && !variable.type.is_immutable()) own_.aliased.insert(id);
  const bool may_be_builtin = !scope_.function && variable.type == Type::Kind::kNever;
  const bool is_shared = !variable.type.is_immutable() && facts_.is_captured(id, scope_);
  if (scope_.untracked.contains(id) || scope_.uses_reflection || is_shared ||
      (may_be_builtin && is_followed_builtin(id))) {
    return Type::Kind::kUnknown;
  }
  return variable.type;
}

Type Evaluator::read_global(const ast::Expr& name) {
  const std::string& id = name.as<ast::Name>()->id;
  const Program& program = facts_.program();
  if (program.is_builtin(id, scope_) && is_followed_builtin(id)) return Type::Kind::kData;
  if (scope_.hidden_globals.contains(id) || !program.is_constant(id)) return Type::Kind::kUnknown;
  const Type type = facts_.of(program.scopes().front()).constants[id];
  return type.is_immutable() ? type : Type::Kind::kUnknown;
}

void Evaluator::escape_functions(const NameSet& names) {
  for (const std::string& name : names) {
    if (const Scope* function = facts_.program().function_named(name, scope_))
      facts_.escape(*function);
  }
}

void Evaluator::defer(const ast::Expr& expression) {
  NameSet names = free_names(expression);
  escape_functions(names);
  for (const std::string& name : names) {
    if (scope_.locals.contains(name) && store.get(name).may_be_unbound)
      own_.unbound_reads.insert(name);
  }
  own_.captured.merge(names);
}

Type Evaluator::compute(const ast::Expr& expression) {
  if (const std::optional<Type> constant = type_of_constant(expression)) return *constant;
  if (expression.is<ast::Call>()) return call(expression);
  if (expression.is<ast::Lambda>() || is_generator_expression(expression)) {
    defer(expression);
    return Type::Kind::kUnknown;
  }
  if (const auto* node = expression.as<ast::Comprehension>()) {
    const Type item = comprehension_item(*node);
    return node->kind == ast::Comprehension::Kind::kList ? Type::list_of(item)
                                                         : item.join(Type::Kind::kData);
  }
  if (expression.is<ast::Tuple>() || expression.is<ast::List>() || expression.is<ast::Set>() ||
      expression.is<ast::Dict>()) {
    return display(expression);
  }
  if (const auto* node = expression.as<ast::Starred>()) return items_of(*node->value);
  if (const auto* node = expression.as<ast::Conditional>()) {
    inspect(*node->condition);
    return evaluate(*node->then).join(evaluate(*node->otherwise));
  }
  return operation(expression);
}

Type Evaluator::display(const ast::Expr& expression) {
  Type item;
  for (const ast::Expr* part : children(expression)) item = item.join(evaluate(*part));
  if (expression.is<ast::Tuple>()) return Type::tuple_of(item);
  return expression.is<ast::List>() ? Type::list_of(item) : item.join(Type::Kind::kData);
}

Type Evaluator::operation(const ast::Expr& expression) {
  using enum Type::Kind;
  const bool only_looks = expression.is<ast::Unary>() || expression.is<ast::Binary>() ||
                          expression.is<ast::Compare>() || expression.is<ast::Subscript>() ||
                          expression.is<ast::Interpolation>();
  std::vector<Type> operands;
  Type any;
  for (const ast::Expr* part : children(expression)) {
    any = any.join(operands.emplace_back(only_looks ? inspect(*part) : evaluate(*part)));
  }
  if (expression.is<ast::JoinedStr>() || expression.is<ast::Interpolation>()) return kStr;
  if (expression.is<ast::Logical>() || any == kUnknown) return any;
  if (expression.is<ast::Compare>()) return kBool;
  if (expression.is<ast::Slice>()) return kInt;  // stands for its bounds, which alias nothing
  if (const auto* node = expression.as<ast::Binary>()) {
    return result_of(node->op, operands[0], operands[1]);
  }
  if (const auto* node = expression.as<ast::Unary>()) {
    return node->op == ast::UnaryOp::kNot ? kBool : (any == kBool ? kInt : any);
  }
  if (const auto* node = expression.as<ast::Subscript>()) {
    if (node->index->is<ast::Slice>()) return operands[0];
    // The subscript of a built-in class, as in `list[int]`, is `kData` like the class.
    return operands[0].item();
  }
  return kUnknown;
}

Type Evaluator::items_of(const ast::Expr& iterable) {
  if (is_generator_expression(iterable))
    return comprehension_item(*iterable.as<ast::Comprehension>());
  const std::string builtin = builtin_called(iterable);
  if (builtin != "reversed" && builtin != "enumerate" && builtin != "zip") {
    return inspect(iterable).item();
  }
  Type item = builtin == "enumerate" ? Type::Kind::kInt : Type::Kind::kNever;
  for (const ast::Expr& argument : iterable.as<ast::Call>()->arguments) {
    item = item.join(items_of(argument));
  }
  return builtin == "reversed" ? item : Type::tuple_of(item);
}

Type Evaluator::comprehension_item(const ast::Comprehension& node) {
  const auto outer = binders;
  for (const ast::ForClause& clause : node.clauses) {
    const Type item = items_of(*clause.iterable);
    const bool is_name = clause.target->is<ast::Name>();
    for (const ast::Expr* part :
         is_name ? std::vector{&*clause.target} : children(*clause.target)) {
      if (!part->is<ast::Name>() || clause.is_async) give_up(part->span);
      const Type type =
          is_name ? item : (part->is<ast::Name>() ? item.item() : Type::Kind::kUnknown);
      for (const std::string& name : free_names(*part)) binders[name] = type;
    }
    for (const ast::Expr& condition : clause.conditions) inspect(condition);
  }
  const Type item = evaluate(*node.element).join(node.value ? evaluate(*node.value) : Type());
  binders = outer;
  return item;
}

void Evaluator::assign(const ast::Expr& target, Type type, bool is_fresh) {
  if (target.is<ast::Name>()) return bind(target, type, is_fresh);
  if (const auto* node = target.as<ast::Subscript>()) {
    inspect(*node->index);
    return mutate(*node->object, node->index->is<ast::Slice>() ? type.item() : type);
  }
  if (const auto* node = target.as<ast::Starred>()) {
    return assign(*node->value, Type::list_of(type), /*is_fresh=*/true);
  }
  if (target.is<ast::Attribute>()) {
    evaluate(target);
    return;
  }
  for (const ast::Expr* part : children(target)) assign(*part, type.item(), /*is_fresh=*/false);
}

void Evaluator::bind(const ast::Expr& name, Type type, bool is_fresh) {
  const std::string& id = name.as<ast::Name>()->id;
  if (scope_.untracked.contains(id)) give_up(name.span);
  if (!is_fresh && !type.is_immutable()) own_.aliased.insert(id);
  if (!scope_.function) own_.constants[id] = own_.constants[id].join(type);
  for (Effects* effects : open_loops) effects->assigned.insert(id);
  for (Store* attempt : open_attempts) {
    Variable& variable = attempt->variables[id];
    variable.type = variable.type.join(type);
  }
  store.variables[id] = {type, false};
}

void Evaluator::mutate(const ast::Expr& receiver, Type stored) {
  const Type type = inspect(receiver);
  if (type == Type::Kind::kNever) return;
  if (type.kind() != Type::Kind::kList || !stored.fits(type.item())) give_up(receiver.span);
  record_mutation(receiver);
}

void Evaluator::record_mutation(const ast::Expr& receiver) {
  const auto* name = receiver.as<ast::Name>();
  if (name && !binders.contains(name->id)) {
    own_.effects.mutated.insert(name->id);
    for (Effects* effects : open_loops) effects->mutated.insert(name->id);
  } else if (!is_fresh(receiver)) {
    give_up(receiver.span);
  }
}

bool Evaluator::is_fresh(const ast::Expr& expression) const {
  const auto* subscript = expression.as<ast::Subscript>();
  const std::string builtin = builtin_called(expression);
  return expression.is<ast::List>() || expression.is<ast::Comprehension>() ||
         expression.is<ast::Binary>() || (subscript && subscript->index->is<ast::Slice>()) ||
         builtin == "list" || builtin == "sorted";
}

/// The name of the built-in that `call` calls with plain positional arguments, or nothing.
std::string Evaluator::builtin_called(const ast::Expr& call) const {
  const auto* node = call.as<ast::Call>();
  const auto* name = node ? node->callee->as<ast::Name>() : nullptr;
  if (!name || !node->keywords.empty() || binders.contains(name->id)) return {};
  for (const ast::Expr& argument : node->arguments) {
    if (argument.is<ast::Starred>()) return {};
  }
  return facts_.program().is_builtin(name->id, scope_) ? name->id : "";
}

}  // namespace everypath::transform
