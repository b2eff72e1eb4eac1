#include "transform/facts.h"

#include <algorithm>

#include "syntax/walk.h"
#include "transform/flow.h"

namespace everypath::transform {
namespace {

Catching excused_by_contract(const Program& program, const Scope& scope) {
  Catching level = Catching::kNothing;
  for (const ast::Clause& clause : scope.contract.raises) {
    level = std::max(level, program.catching(clause.expression, program.scopes().front()));
  }
  return level;
}

}  // namespace

Variable Store::get(const std::string& name) const {
  const auto found = variables.find(name);
  return found == variables.end() ? Variable{} : found->second;
}

void Store::join(const Store& other) {
  if (!other.is_reachable) return;
  if (!is_reachable) {
    *this = other;
    return;
  }
  for (const auto& [name, variable] : other.variables) variables.try_emplace(name);
  for (auto& [name, variable] : variables) {
    const Variable theirs = other.get(name);
    variable = {variable.type.join(theirs.type), variable.may_be_unbound || theirs.may_be_unbound};
  }
}

Type ScopeFacts::type_of(const ast::Expr& expression) const {
  const auto found = types.find(&expression);
  return found == types.end() ? Type::Kind::kUnknown : found->second;
}

bool ScopeFacts::is_contained() const {
  return !effects.opaque &&
         std::none_of(effects.mutated.begin(), effects.mutated.end(),
                      [&](const std::string& name) { return aliased.contains(name); });
}

Facts::Facts(const Program& program) : program_(program) {
  for (const Scope& scope : program.scopes()) {
    widest_catching_ = std::max(widest_catching_, excused_by_contract(program, scope));
    ast::walk(*scope.body, [&](const ast::Stmt& statement) {
      widest_catching_ = std::max(widest_catching_, catching_of(statement, program, scope));
      return !statement.is<ast::FunctionDef>();
    });
  }
  for (const Scope& scope : program.scopes()) start(scope);
  while (refine()) {
  }
}

void Facts::start(const Scope& scope) {
  ScopeFacts& facts = scopes_[&scope];
  if (scope.uses_reflection) facts.effects.opaque = Span{};
  if (!scope.function) return;

  const ast::FunctionDef& function = *scope.function;
  facts.catching = excused_by_contract(program_, scope);
  for (const ast::Parameter& parameter : function.parameters) {
    facts.parameters.push_back(program_.declared(parameter, scope).type);
  }
  if (scope.is_summary()) {
    facts.returns =
        function.returns ? program_.declared(*function.returns, scope).type : Type::Kind::kUnknown;
  }
  const bool has_known_callers =
      program_.function_named(function.name, program_.scopes().front()) == &scope;
  if (!has_known_callers && (program_.mentions(function.name) || !function.decorators.empty() ||
                             function.name.starts_with("__"))) {
    escape(scope);
  }
}

/// Analyses every scope once more. Returns whether that told any of them something new.
bool Facts::refine() {
  std::vector<Interface> before;
  for (const Scope& scope : program_.scopes()) before.push_back(of(scope));
  for (const Scope& scope : program_.scopes()) analyse_flow(scope, *this);
  return !std::equal(before.begin(), before.end(), program_.scopes().begin(),
                     [&](const Interface& old, const Scope& scope) { return old == of(scope); });
}

bool Facts::is_captured(const std::string& name, const Scope& scope) const {
  return scope.captured.contains(name) || of(scope).captured.contains(name);
}

bool Facts::is_sole_owner(const std::string& name, const Scope& scope) const {
  return scope.locals.contains(name) && !scope.untracked.contains(name) &&
         !scope.has_parameter(name) && !is_captured(name, scope) &&
         !of(scope).aliased.contains(name);
}

bool Facts::mutates_a_parameter(const Scope& function) const {
  const NameSet& mutated = of(function).effects.mutated;
  return std::any_of(mutated.begin(), mutated.end(),
                     [&](const std::string& name) { return function.has_parameter(name); });
}

void Facts::escape(const Scope& function) {
  ScopeFacts& facts = of(function);
  std::fill(facts.parameters.begin(), facts.parameters.end(), Type::Kind::kUnknown);
  facts.catching = widest_catching_;
}

}  // namespace everypath::transform
