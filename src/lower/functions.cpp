// `def`, `lambda` and `class`.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lower/definitions.h"
#include "lower/expressions.h"
#include "lower/statements.h"
#include "syntax/printer.h"
#include "syntax/walk.h"

namespace everypath::lowering {
namespace {

std::vector<Operand> evaluate_defaults(Unit& unit, const std::vector<ast::Parameter>& parameters) {
  std::vector<Operand> defaults;
  for (const ast::Parameter& parameter : parameters) {
    if (parameter.default_value) defaults.push_back(evaluate(unit, *parameter.default_value));
  }
  return defaults;
}

void add_type_parameters(Unit& unit, const std::vector<ast::TypeParameter>& parameters) {
  for (const ast::TypeParameter& parameter : parameters) {
    unit.surroundings().type_parameters.insert(parameter.name);
  }
}

/// Applies the decorators, last first, and binds the result.
void decorate_and_bind(Unit& unit, const std::string& name, Register defined,
                       const std::vector<ast::Expr>& decorators,
                       const std::vector<Operand>& values) {
  for (std::size_t i = decorators.size(); i-- > 0;) {
    const Builder::Within within(unit.builder(), decorators[i].span);
    unit.builder().call(defined, values[i], {Operand::in(defined)});
  }
  unit.store(name, Operand::in(defined));
}

/// Whether a decorator is called one of `names`, perhaps after a dot or before its arguments.
bool has_decorator(const ast::FunctionDef& function, const NameSet& names) {
  return std::ranges::any_of(function.decorators, [&](const ast::Expr& decorator) {
    const auto* call = decorator.as<ast::Call>();
    const ast::Expr& callee = call ? *call->callee : decorator;
    if (const auto* name = callee.as<ast::Name>()) return names.contains(name->id);
    return callee.is<ast::Attribute>() && names.contains(callee.as<ast::Attribute>()->name);
  });
}

/// What follows the name of a property to name this function of it, if it is not the getter.
std::string_view accessor_suffix(const ast::FunctionDef& function) {
  for (const ast::Expr& decorator : function.decorators) {
    const auto* attribute = decorator.as<ast::Attribute>();
    if (attribute && attribute->name == "setter") return ".fset";
    if (attribute && attribute->name == "deleter") return ".fdel";
  }
  return "";
}

/// Lists the function as a target, in place of an earlier one of its name.
void list_definition(Unit& unit, const ast::FunctionDef& function, const Scope& scope) {
  if (unit.surroundings().in_function) return;
  if (has_decorator(function, {"overload"})) return;
  const ir::Code& code = *unit.code().children.back();
  // It may override a method that has a contract.
  const bool may_inherit =
      code.qualified_name != code.name &&
      std::ranges::any_of(unit.context().definitions, [&](const ir::Definition& earlier) {
        return !earlier.code->contract.empty() && earlier.code->name == code.name;
      });
  const bool is_checked = may_inherit || scope.asserts || !scope.contract.empty() ||
                          !unit.scope().contract.empty() ||
                          has_decorator(function, {"require", "ensure", "pre", "post", "raises"});
  unit.context().definitions.push_back(
      {code.qualified_name + std::string(accessor_suffix(function)), &code, is_checked});
}

void lower_function_body(Unit& unit, const ast::FunctionDef& function) {
  ir::Code& code = unit.code();
  Builder& builder = unit.builder();
  add_type_parameters(unit, function.type_parameters);
  code.docstring = docstring_of(function.body);
  if (function.returns) code.returns = syntax::print(*function.returns);
  code.contract = lower_contract(unit);
  code.is_summary = ast::is_ellipsis_body(function.body);
  // The rest is lowered all the same, for the errors in it.
  if (function.is_async) builder.unsupported("async def");

  bool is_leading = true;
  for (const ast::Stmt& statement : after_docstring(function.body)) {
    lower_statement(unit, statement);
    is_leading = is_leading && statement.is<ast::Assert>();
    if (is_leading) code.leading_asserts_end = builder.here();
  }
  builder.emit({.opcode = Opcode::kReturn, .a = builder.none()});
}

bool has_annotations(const ast::Block& body) {
  bool found = false;
  ast::walk(body, [&](const ast::Stmt& statement) {
    found = found || statement.is<ast::AnnAssign>();
    return !statement.is<ast::FunctionDef>() && !statement.is<ast::ClassDef>();
  });
  return found;
}

void lower_class_body(Unit& unit, const ast::ClassDef& definition) {
  ir::Code& code = unit.code();
  Builder& builder = unit.builder();
  unit.surroundings().owner = definition.name;
  code.docstring = docstring_of(definition.body);
  code.contract = lower_contract(unit);

  const Register value = builder.temporary();
  unit.store("__module__", builder.emit({.opcode = Opcode::kLoadGlobal,
                                         .target = value,
                                         .index = builder.name("__name__")}));
  unit.store("__qualname__", builder.text(code.qualified_name));
  if (has_annotations(definition.body)) {
    unit.store("__annotations__", builder.emit({.opcode = Opcode::kMakeDict, .target = value}));
  }
  if (code.docstring) unit.store("__doc__", builder.constant(*code.docstring));
  for (const ast::Stmt& statement : after_docstring(definition.body))
    lower_statement(unit, statement);

  const bool has_cell = unit.scope().captured.contains("__class__");
  builder.emit({.opcode = Opcode::kReturn,
                .a = has_cell ? Operand::in(*unit.cell_of("__class__")) : builder.none()});
}

ir::Code::Kind function_kind(const Scope& scope) {
  return scope.yields ? ir::Code::Kind::kGenerator : ir::Code::Kind::kFunction;
}

}  // namespace

Operand make_function(Unit& unit, Signature signature, const Scope& scope,
                      std::vector<Operand> defaults, Register target,
                      FunctionRef<void(Unit&)> lower_body) {
  Builder& builder = unit.builder();
  Surroundings inside = unit.surroundings();
  auto code = std::make_unique<ir::Code>();
  code->kind = signature.kind;
  code->name = std::move(signature.name);
  const bool is_global = unit.scope().globals.contains(code->name);
  code->qualified_name = is_global ? code->name : inside.prefix + code->name;
  code->span = builder.span();
  code->parameters = std::move(signature.parameters);

  const bool is_class = code->kind == ir::Code::Kind::kClassBody;
  inside.prefix = code->qualified_name + (is_class ? "." : ".<locals>.");
  inside.in_function = inside.in_function || !is_class;
  Unit inner(unit.context(), *code, scope, &unit, std::move(inside));
  lower_body(inner);
  inner.builder().finish();

  defaults.insert(defaults.end(), inner.closure().begin(), inner.closure().end());
  unit.code().children.push_back(std::move(code));
  return builder.emit({.opcode = Opcode::kMakeFunction,
                       .target = target,
                       .index = static_cast<std::uint32_t>(unit.code().children.size() - 1),
                       .list = builder.list(std::move(defaults))});
}

void lower_function(Unit& unit, const ast::FunctionDef& function) {
  const Scope& scope = unit.context().scopes.of(function, unit.surroundings().owner);
  const std::vector<Operand> decorators = evaluate_each(unit, function.decorators);
  std::vector<Operand> defaults = evaluate_defaults(unit, function.parameters);
  if (unit.surroundings().in_function) check_annotation_names(unit, function);

  Signature signature{function.is_async ? ir::Code::Kind::kFunction : function_kind(scope),
                      function.name, lower_parameters(unit, function.parameters)};
  if (unit.context().module.is_project()) {
    const bool is_method = unit.code().kind == ir::Code::Kind::kClassBody &&
                           !has_decorator(function, {"staticmethod"});
    add_examples(function, is_method, signature.parameters);
  }
  const Register defined = unit.builder().temporary();
  make_function(unit, std::move(signature), scope, std::move(defaults), defined,
                [&](Unit& inner) { lower_function_body(inner, function); });
  list_definition(unit, function, scope);
  decorate_and_bind(unit, function.name, defined, function.decorators, decorators);
}

void lower_lambda(Unit& unit, const ast::Lambda& lambda, Register target) {
  const Scope& scope = unit.context().scopes.of(lambda, unit.surroundings().owner);
  make_function(unit, {function_kind(scope), "<lambda>", lower_parameters(unit, lambda.parameters)},
                scope, evaluate_defaults(unit, lambda.parameters), target, [&](Unit& inner) {
                  inner.code().lambda_body = syntax::print(*lambda.body);
                  const Operand result = evaluate(inner, *lambda.body);
                  inner.builder().emit({.opcode = Opcode::kReturn, .a = result});
                });
}

void lower_class(Unit& unit, const ast::ClassDef& definition) {
  Builder& builder = unit.builder();
  const std::vector<Operand> decorators = evaluate_each(unit, definition.decorators);
  const NameSet outer_type_parameters = unit.surroundings().type_parameters;
  add_type_parameters(unit, definition.type_parameters);
  const Operand body =
      make_function(unit, {ir::Code::Kind::kClassBody, definition.name, {{.name = ".namespace"}}},
                    unit.context().scopes.of(definition), {}, builder.temporary(),
                    [&](Unit& inner) { lower_class_body(inner, definition); });
  const Register bases = builder.temporary();
  lower_tuple(unit, definition.bases, bases);
  const Operand keywords = evaluate_keywords(unit, definition.keywords);
  unit.surroundings().type_parameters = outer_type_parameters;

  const Register defined = builder.temporary();
  builder.runtime(defined, "runtime.classes.build_class",
                  {body, builder.text(definition.name), Operand::in(bases), keywords});
  decorate_and_bind(unit, definition.name, defined, definition.decorators, decorators);
}

}  // namespace everypath::lowering
