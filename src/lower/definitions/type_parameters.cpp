// Type parameters and `type` aliases.

#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lower/definitions/definitions.h"
#include "lower/expressions/expressions.h"

namespace everypath::lowering {
namespace {

/// A function that evaluates `value` when it is first asked for.
Operand on_demand(Unit& unit, const std::string& name, const ast::Expr& value) {
  return make_evaluator(unit, name, &value,
                        [&](Unit& inner) { return evaluate_annotation(inner, value); });
}

Operand make_type_parameter(Unit& unit, const ast::TypeParameter& parameter) {
  Builder& builder = unit.builder();
  const auto optional = [&](const ast::Box<ast::Expr>& value) {
    return value ? on_demand(unit, parameter.name, *value) : builder.none();
  };
  std::vector<Operand> arguments{builder.text(parameter.name)};
  if (parameter.kind == ast::TypeParameter::Kind::kTypeVar) {
    const bool has_constraints = parameter.bound && parameter.bound->is<ast::Tuple>();
    const Operand limit = optional(parameter.bound);
    arguments.push_back(has_constraints ? builder.none() : limit);
    arguments.push_back(has_constraints ? limit : builder.none());
  }
  arguments.push_back(optional(parameter.default_value));
  constexpr std::array<std::string_view, 3> kMakers{"runtime.type_parameters.type_var",
                                                    "runtime.type_parameters.type_var_tuple",
                                                    "runtime.type_parameters.param_spec"};
  return builder.runtime(builder.temporary(), kMakers.at(static_cast<std::size_t>(parameter.kind)),
                         std::move(arguments));
}

/// Binds each, and returns them as a tuple.
Operand bind_type_parameters(Unit& unit, const std::vector<ast::TypeParameter>& parameters) {
  Builder& builder = unit.builder();
  std::vector<Operand> made;
  for (const ast::TypeParameter& parameter : parameters) {
    made.push_back(make_type_parameter(unit, parameter));
    unit.store(parameter.name, made.back());
  }
  const Operand all = builder.emit({.opcode = Opcode::kMakeTuple,
                                    .target = builder.temporary(),
                                    .list = builder.list(std::move(made))});
  unit.store(kTypeParameters, all);
  return all;
}

}  // namespace

void define_generic(Unit& unit, const std::string& name,
                    const std::vector<ast::TypeParameter>& parameters,
                    std::vector<Operand> arguments, Register target,
                    FunctionRef<void(const GenericScope&, Register)> define) {
  if (parameters.empty()) return define({unit, {}, std::move(arguments)}, target);

  Signature signature{.name = fmt::format("<generic parameters of {}>", name),
                      .is_annotation_scope = true};
  std::vector<Operand> passed;
  for (Register slot = 0; slot < arguments.size(); ++slot) {
    signature.parameters.push_back({.name = fmt::format(".{}", slot)});
    passed.push_back(Operand::in(slot));
  }
  const Operand scope =
      make_function(unit, std::move(signature), unit.context().scopes.annotation_scope(&parameters),
                    {}, unit.builder().temporary(), [&](Unit& inner) {
                      const Register defined = inner.builder().temporary();
                      define({inner, bind_type_parameters(inner, parameters), passed}, defined);
                      inner.builder().emit({.opcode = Opcode::kReturn, .a = Operand::in(defined)});
                    });
  unit.builder().call(target, scope, std::move(arguments));
}

void lower_type_alias(Unit& unit, const ast::TypeAlias& alias) {
  const Register defined = unit.builder().temporary();
  define_generic(unit, alias.name, alias.type_parameters, {}, defined,
                 [&](const GenericScope& scope, Register target) {
                   Builder& builder = scope.unit.builder();
                   const Operand value = on_demand(scope.unit, alias.name, alias.value);
                   const Operand parameters =
                       scope.type_parameters.is_absent() ? builder.none() : scope.type_parameters;
                   builder.runtime(target, "runtime.type_parameters.type_alias",
                                   {builder.text(alias.name), parameters, value});
                 });
  unit.store(alias.name, Operand::in(defined));
}

}  // namespace everypath::lowering
