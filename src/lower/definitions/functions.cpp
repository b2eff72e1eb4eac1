// `def`, `lambda` and `class`.

#include <fmt/core.h>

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

#include "lower/definitions/definitions.h"
#include "lower/expressions/expressions.h"
#include "lower/statements/statements.h"
#include "support/python_rules.h"
#include "syntax/parser.h"
#include "syntax/printers/printer.h"
#include "syntax/walk.h"

namespace everypath::lowering {
namespace {

std::uint32_t first_line_of(Span header, const std::vector<ast::Expr>& decorators) {
  return decorators.empty() ? header.line : decorators.front().span.line;
}

std::vector<Operand> evaluate_defaults(Unit& unit, const std::vector<ast::Parameter>& parameters) {
  std::vector<Operand> defaults;
  for (const ast::Parameter& parameter : parameters) {
    if (parameter.default_value) defaults.push_back(evaluate(unit, *parameter.default_value));
  }
  return defaults;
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
void list_definition(Unit& unit, const ast::FunctionDef& function, const Scope& scope,
                     const ir::Code& code) {
  if (unit.surroundings().in_function || !unit.module().is_project()) return;
  if (has_decorator(function, {"overload"})) return;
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
  code.docstring = docstring_of(unit, function.body);
  code.contract = lower_contract(unit);
  code.is_summary = ast::is_ellipsis_body(function.body);

  bool is_leading = true;
  for (const ast::Stmt& statement : after_docstring(function.body)) {
    lower_statement(unit, statement);
    is_leading = is_leading && statement.is<ast::Assert>();
    if (is_leading) code.leading_asserts_end = builder.here();
  }
  builder.emit({.opcode = Opcode::kReturn, .a = builder.none()});
}

void lower_skipped_body(Context& context, ir::Code& code, const ast::FunctionDef& function,
                        const Surroundings& surroundings) {
  Scope scope = context.scopes.of(function, surroundings.owner);
  if (code.captured_count == 0) {
    Unit unit(context, code, scope, nullptr, surroundings);
    lower_function_body(unit, function);
    return unit.builder().finish();
  }
  // All that it can have captured is the cell of its class.
  scope.free.emplace(kClassCell);
  ir::Code class_body;
  class_body.kind = ir::Code::Kind::kClassBody;
  const Scope class_scope{.captured = {std::string(kClassCell)}};
  const Unit parent(context, class_body, class_scope, nullptr, surroundings);
  Unit unit(context, code, scope, &parent, surroundings);
  lower_function_body(unit, function);
  unit.builder().finish();
}

ir::Body lower_on_demand(const ir::Code& header, const ast::SkippedBody& skipped,
                         const Surroundings& surroundings) {
  const ir::Module& module = *header.module;
  const auto blank = [&] {
    ir::Code code;
    code.kind = header.kind;
    code.name = header.name;
    code.span = header.span;
    code.parameters = header.parameters;
    code.captured_count = header.captured_count;
    return code;
  };
  ir::Code code = blank();
  try {
    const ast::Stmt tree = syntax::parse_skipped(skipped, header.span.line, module.python);
    Context context{module, nullptr, Scopes(/*reads_contracts=*/false, annotations_in(module))};
    lower_skipped_body(context, code, *tree.as<ast::FunctionDef>(), surroundings);
  } catch (const syntax::SyntaxError& error) {
    code = blank();
    code.register_count = static_cast<std::uint32_t>(code.parameters.size()) + code.captured_count;
    Builder builder(code);
    builder.unsupported(fmt::format("{} has a syntax error at line {} ({}), and so it", module.path,
                                    error.span().line, error.message()));
  }
  return std::move(static_cast<ir::Body&>(code));
}

void postpone_body(Unit& unit, const ast::FunctionDef& function) {
  ir::Code& code = unit.code();
  code.pending_body = std::make_unique<ir::PendingBody>();
  code.pending_body->lower = [&code, skipped = function.skipped, around = unit.surroundings()] {
    return lower_on_demand(code, *skipped, around);
  };
}

/// The names that the functions in `body` assign to as `self.name`.
NameSet attributes_set_on_self(const ast::Block& body) {
  NameSet names;
  const auto note_target = [&](const ast::Expr& target) {
    const auto* attribute = target.as<ast::Attribute>();
    const auto* object = attribute ? attribute->object->as<ast::Name>() : nullptr;
    if (object && object->id == "self") names.insert(attribute->name);
    return target.is<ast::Tuple>() || target.is<ast::List>() || target.is<ast::Starred>();
  };
  ast::walk(body, [&](const ast::Stmt& statement) {
    if (const auto* assignment = statement.as<ast::Assign>()) {
      for (const ast::Expr& target : assignment->targets) ast::walk(target, note_target);
    } else if (const auto* annotated = statement.as<ast::AnnAssign>()) {
      if (annotated->value) note_target(annotated->target);
    } else if (const auto* loop = statement.as<ast::For>()) {
      ast::walk(loop->target, note_target);
    } else if (const auto* with = statement.as<ast::With>()) {
      for (const ast::WithItem& item : with->items) {
        if (item.target) ast::walk(*item.target, note_target);
      }
    }
    return !statement.is<ast::ClassDef>();
  });
  return names;
}

/// Whether its namespace gets `__firstlineno__` and `__static_attributes__`.
bool describes_itself(const Unit& unit) {
  return !unit.module().is_model() &&
         unit.module().python.has(rules::kClassesKnowFirstLineAndAttributes);
}

void open_class_body(Unit& unit, const ast::ClassDef& definition) {
  const ir::Code& code = unit.code();
  Builder& builder = unit.builder();
  const Register value = builder.temporary();
  unit.store("__module__", builder.emit({.opcode = Opcode::kLoadGlobal,
                                         .target = value,
                                         .index = builder.name("__name__")}));
  unit.store("__qualname__", builder.text(code.qualified_name));
  if (describes_itself(unit))
    unit.store_implicitly("__firstlineno__", builder.integer(code.first_line));
  if (!definition.type_parameters.empty())
    unit.store_implicitly("__type_params__", unit.load(kTypeParameters, value));
  if (unit.scope().captured.contains(kNamespaceCell)) {
    builder.emit({.opcode = Opcode::kStoreCell,
                  .a = Operand::in(*unit.cell_of(kNamespaceCell)),
                  .b = kNamespace});
  }
  set_up_annotations(unit, definition.body);
  if (code.docstring) unit.store("__doc__", builder.constant(*code.docstring));
}

void close_class_body(Unit& unit, const ast::ClassDef& definition) {
  Builder& builder = unit.builder();
  // The methods of a library's class may not have been parsed, so it lists too few.
  if (describes_itself(unit)) {
    std::vector<Operand> names;
    for (const std::string& name : attributes_set_on_self(definition.body))
      names.push_back(builder.text(name));
    unit.store_implicitly("__static_attributes__",
                          builder.emit({.opcode = Opcode::kMakeTuple,
                                        .target = builder.temporary(),
                                        .list = builder.list(std::move(names))}));
  }
  const bool has_cell = unit.scope().captured.contains(kClassCell);
  builder.emit({.opcode = Opcode::kReturn,
                .a = has_cell ? Operand::in(*unit.cell_of(kClassCell)) : builder.none()});
}

void lower_class_body(Unit& unit, const ast::ClassDef& definition) {
  ir::Code& code = unit.code();
  unit.surroundings().owner = definition.name;
  code.first_line = first_line_of(definition.header, definition.decorators);
  code.docstring = docstring_of(unit, definition.body);
  code.contract = lower_contract(unit);
  open_class_body(unit, definition);
  lower_block(unit, after_docstring(definition.body));
  close_class_body(unit, definition);
}

void build_class(const GenericScope& scope, const ast::ClassDef& definition, Register target) {
  Unit& unit = scope.unit;
  Builder& builder = unit.builder();
  const Operand body =
      make_function(unit, {ir::Code::Kind::kClassBody, definition.name, {{.name = ".namespace"}}},
                    unit.context().scopes.of(definition), {}, builder.temporary(),
                    [&](Unit& inner) { lower_class_body(inner, definition); });
  const Register bases = builder.temporary();
  lower_tuple(unit, definition.bases, bases);
  if (!scope.type_parameters.is_absent()) {
    builder.runtime(bases, "runtime.type_parameters.with_generic_base",
                    {Operand::in(bases), scope.type_parameters});
  }
  const Operand keywords = evaluate_keywords(unit, definition.keywords);
  builder.runtime(target, "runtime.classes.build_class",
                  {body, builder.text(definition.name), Operand::in(bases), keywords});
}

ir::Code::Kind function_kind(const Scope& scope, bool is_async = false) {
  using enum ir::Code::Kind;
  if (is_async) return scope.yields ? kAsyncGenerator : kCoroutine;
  return scope.yields ? kGenerator : kFunction;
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
  code->first_line = code->span.line;
  code->parameters = std::move(signature.parameters);

  if (!signature.is_annotation_scope) {
    const bool is_class = code->kind == ir::Code::Kind::kClassBody;
    inside.prefix = code->qualified_name + (is_class ? "." : ".<locals>.");
    inside.in_function = inside.in_function || !is_class;
  }
  Unit inner(unit.context(), *code, scope, &unit, std::move(inside));
  lower_body(inner);
  inner.builder().finish();

  defaults.insert(defaults.end(), inner.closure().begin(), inner.closure().end());
  unit.code().children.push_back(std::move(code));
  return builder.emit({.opcode = Opcode::kMakeFunction,
                       .target = target,
                       .a = signature.annotations,
                       .index = static_cast<std::uint32_t>(unit.code().children.size() - 1),
                       .list = builder.list(std::move(defaults))});
}

void lower_function(Unit& unit, const ast::FunctionDef& function) {
  const Scope& scope = unit.context().scopes.of(function, unit.surroundings().owner);
  const std::vector<Operand> decorators = evaluate_each(unit, function.decorators);
  std::vector<Operand> defaults = evaluate_defaults(unit, function.parameters);

  Signature signature{function_kind(scope, function.is_async), function.name,
                      lower_parameters(unit, function.parameters)};
  if (unit.context().module.is_project()) {
    const bool is_method = unit.code().kind == ir::Code::Kind::kClassBody &&
                           !has_decorator(function, {"staticmethod"});
    add_examples(function, is_method, signature.parameters);
  }
  const Register defined = unit.builder().temporary();
  const auto define = [&](const GenericScope& generic, Register target) {
    Builder& builder = generic.unit.builder();
    signature.annotations = evaluate_annotations(generic.unit, function);
    const Operand made = make_function(
        generic.unit, std::move(signature), scope, generic.arguments, target, [&](Unit& inner) {
          inner.code().first_line = first_line_of(function.header, function.decorators);
          if (function.returns) inner.code().returns = syntax::print(*function.returns);
          function.skipped ? postpone_body(inner, function) : lower_function_body(inner, function);
        });
    list_definition(unit, function, scope, *generic.unit.code().children.back());
    if (generic.type_parameters.is_absent()) return;
    builder.emit({.opcode = Opcode::kSetAttribute,
                  .a = made,
                  .b = generic.type_parameters,
                  .index = builder.name("__type_params__")});
  };
  define_generic(unit, function.name, function.type_parameters, std::move(defaults), defined,
                 define);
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
  const std::vector<Operand> decorators = evaluate_each(unit, definition.decorators);
  const Register defined = unit.builder().temporary();
  define_generic(
      unit, definition.name, definition.type_parameters, {}, defined,
      [&](const GenericScope& scope, Register target) { build_class(scope, definition, target); });
  decorate_and_bind(unit, definition.name, defined, definition.decorators, decorators);
}

}  // namespace everypath::lowering
