// Calls of the program's functions, of built-ins and of methods.

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "syntax/walk.h"
#include "transform/evaluator.h"

namespace everypath::transform {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

/// For the built-ins that keep nothing of their arguments and always give the same type.
std::optional<Type> fixed_result_of(std::string_view builtin) {
  using enum Type::Kind;
  if (is_among(builtin, {"len", "int", "ord"})) return kInt;
  if (is_among(builtin, {"bool", "isinstance"})) return kBool;
  if (is_among(builtin, {"str", "chr", "repr", "bin", "hex"})) return kStr;
  if (is_among(builtin, {"pow", "round"})) return kData;
  if (builtin == "float") return kFloat;
  if (builtin == "range") return kRange;
  if (builtin == "print") return kNone;
  return std::nullopt;
}

bool consumes_iterable(std::string_view builtin) {
  return is_among(builtin, {"all", "any", "sum", "min", "max", "tuple", "list", "sorted", "set"});
}

Type result_of_consuming(std::string_view builtin, Type item) {
  using enum Type::Kind;
  if (is_among(builtin, {"all", "any"})) return kBool;
  if (is_among(builtin, {"min", "max"})) return item;
  if (is_among(builtin, {"list", "sorted"})) return Type::list_of(item);
  if (builtin == "tuple") return Type::tuple_of(item);
  return builtin == "sum" && (item.is_integer() || item == kNever) ? kInt : item.join(kData);
}

Type result_of_text_method(std::string_view name) {
  using enum Type::Kind;
  if (is_among(name, {"count", "index", "rindex", "find", "rfind"})) return kInt;
  if (name.starts_with("is") || is_among(name, {"startswith", "endswith"})) return kBool;
  if (is_among(name, {"split", "rsplit", "splitlines"})) return Type::list_of(kStr);
  if (is_among(name, {"join", "lower", "upper", "strip", "lstrip", "rstrip", "replace"}))
    return kStr;
  return kUnknown;
}

}  // namespace

bool is_followed_builtin(const std::string& name) {
  return fixed_result_of(name) || consumes_iterable(name) || is_builtin_exception(name) ||
         is_among(name, {"abs", "divmod", "enumerate", "reversed", "zip"});
}

Type Evaluator::call(const ast::Expr& expression) {
  const ast::Call& node = *expression.as<ast::Call>();
  own_.calls[&expression] = catching;
  if (const auto* method = node.callee->as<ast::Attribute>(); method && node.keywords.empty()) {
    return method_call(*method, node);
  }
  const auto* name = node.callee->as<ast::Name>();
  const Scope* callee = name && !binders.contains(name->id)
                            ? facts_.program().function_named(name->id, scope_)
                            : nullptr;
  if (callee && bind_arguments(node, *callee->function)) return user_call(expression, *callee);
  if (const auto result = builtin_call(builtin_called(expression), node.arguments)) return *result;
  for (const ast::Expr* part : children(expression)) evaluate(*part);
  return Type::Kind::kUnknown;
}

Type Evaluator::user_call(const ast::Expr& expression, const Scope& callee) {
  ScopeFacts& theirs = facts_.of(callee);
  theirs.catching = std::max({theirs.catching, catching, own_.catching});
  const auto arguments = bind_arguments(*expression.as<ast::Call>(), *callee.function);
  for (const auto& [index, value] : *arguments) {
    const std::string& parameter = callee.function->parameters[index].name;
    const bool is_kept = !theirs.is_contained() || theirs.aliased.contains(parameter);
    const Type type = is_kept ? evaluate(*value) : inspect(*value);
    theirs.parameters[index] = theirs.parameters[index].join(type);
    if (theirs.effects.mutated.contains(parameter) && !type.is_immutable()) record_mutation(*value);
  }
  if (!theirs.is_contained()) give_up(expression.span);
  return theirs.returns;
}

std::optional<Type> Evaluator::builtin_call(const std::string& name,
                                            const std::vector<ast::Expr>& arguments) {
  using enum Type::Kind;
  if (const std::optional<Type> fixed = fixed_result_of(name)) {
    for (const ast::Expr& argument : arguments) inspect(argument);
    return fixed;
  }
  if (consumes_iterable(name) && arguments.size() <= 1) {
    return result_of_consuming(name, arguments.empty() ? kNever : items_of(arguments.front()));
  }
  if (!is_among(name, {"min", "max", "abs", "divmod"}) && !is_builtin_exception(name)) {
    return std::nullopt;
  }
  Type any;
  for (const ast::Expr& argument : arguments) any = any.join(evaluate(argument));
  if (name == "min" || name == "max") return any;
  const Type number = any == kBool ? kInt : any;
  if (name == "abs") return number;
  return name == "divmod" ? Type::tuple_of(number) : any.join(kData);
}

Type Evaluator::method_call(const ast::Attribute& method, const ast::Call& node) {
  using enum Type::Kind;
  const Type receiver = inspect(*method.object);
  if (receiver.kind() == kList) return list_method_call(method, receiver, node);
  for (const ast::Expr& argument : node.arguments) {
    receiver == kStr&& method.name == "join" ? items_of(argument) : evaluate(argument);
  }
  if (receiver == kNever) return kNever;
  if (receiver == kStr || receiver.kind() == kTuple) return result_of_text_method(method.name);
  const bool only_reads =
      is_among(method.name, {"get", "keys", "values", "items", "count", "index"});
  return receiver == kData && only_reads ? kData : kUnknown;
}

Type Evaluator::list_method_call(const ast::Attribute& method, Type list, const ast::Call& node) {
  using enum Type::Kind;
  const std::string& name = method.name;
  Type stored;
  for (const ast::Expr& argument : node.arguments) {
    stored = name == "extend" ? items_of(argument) : evaluate(argument);
  }
  if (is_among(name, {"count", "index"})) return kInt;
  if (name == "copy") return list;
  const bool stores = is_among(name, {"append", "insert", "extend"});
  if (!stores && !is_among(name, {"pop", "remove", "clear", "sort", "reverse"})) return kUnknown;
  if (stores && !stored.fits(list.item())) give_up(method.object->span);
  record_mutation(*method.object);
  return name == "pop" ? list.item() : kNone;
}

}  // namespace everypath::transform
