// Contracts and loop invariants.

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lower/definitions/definitions.h"
#include "lower/expressions/expressions.h"
#include "support/ranges.h"
#include "syntax/printers/printer.h"

namespace everypath::lowering {
namespace {

void collect_conjuncts(const ast::Expr& expr, std::vector<const ast::Expr*>& conjuncts) {
  const auto* logical = expr.as<ast::Logical>();
  if (!logical || logical->op != ast::LogicalOp::kAnd) {
    conjuncts.push_back(&expr);
    return;
  }
  for (const ast::Expr& operand : logical->operands) collect_conjuncts(operand, conjuncts);
}

std::vector<ir::Clause> lower_clauses(Unit& unit, const std::vector<ast::Clause>& clauses,
                                      const NameSet& variables, ClauseResult result) {
  Surroundings inside = unit.surroundings();
  inside.in_clause = true;
  std::vector<ir::Clause> lowered;
  for (const ast::Clause& clause : clauses) {
    // What `:=` binds in one conjunct, a later one may need.
    const Scope whole =
        unit.context().scopes.of_expression(clause.expression, nullptr, inside.owner);
    std::vector<const ast::Expr*> parts;
    if (result == ClauseResult::kTruth && whole.walrus.empty()) {
      collect_conjuncts(clause.expression, parts);
    } else {
      parts.push_back(&clause.expression);
    }
    for (const ast::Expr* part : parts) {
      std::string text = parts.size() == 1 ? clause.text : syntax::print(*part);
      lowered.push_back(
          lower_clause(unit.context(), inside, *part, std::move(text), variables, result));
    }
  }
  return lowered;
}

std::vector<ir::Clause> lower_loop_clauses(Unit& unit, const std::vector<ast::Clause>& clauses,
                                           NameSet extra, ClauseResult result) {
  if (clauses.empty() || unit.context().module.provenance == Provenance::kLibrary) return {};
  if (unit.code().kind == ir::Code::Kind::kClassBody) {
    unit.builder().unsupported("a loop invariant in the body of a class");
    return {};
  }
  for (const ir::Variable& variable : unit.code().variables) extra.insert(variable.name);
  return lower_clauses(unit, clauses, extra, result);
}

/// Without its `inv:`, a class would have instances that its author has ruled out.
ir::Clause unreadable_invariant(Unit& owner, Span span) {
  auto code = std::make_shared<ir::Code>();
  code->kind = ir::Code::Kind::kClause;
  code->name = code->qualified_name = "<clause>";
  code->span = span;
  code->parameters = {{.name = "self"}};
  const Scope scope;
  Unit unit(owner.context(), *code, scope, nullptr, owner.surroundings());
  unit.builder().unsupported("a class whose contract is malformed");
  unit.builder().emit({.opcode = Opcode::kReturn, .a = unit.builder().none()});
  unit.builder().finish();
  return {"", span, std::move(code)};
}

std::optional<ir::MutationClause> mutation_clause(Unit& unit, const syntax::Contract& contract) {
  if (!contract.mutated_at) return std::nullopt;
  for (const std::string& name : contract.mutated) {
    if (!contains(unit.code().parameters, name, &ir::Parameter::name))
      unit.context().globals_in_clauses.emplace_back(name, *contract.mutated_at);
  }
  return ir::MutationClause{*contract.mutated_at, contract.mutated};
}

NameSet joined(NameSet names, NameSet more) {
  names.merge(more);
  return names;
}

}  // namespace

ir::Clause lower_clause(Context& context, Surroundings surroundings, const ast::Expr& expression,
                        std::string text, const NameSet& variables, ClauseResult result) {
  const Scope scope = context.scopes.of_expression(expression, nullptr, surroundings.owner);
  auto code = std::make_shared<ir::Code>();
  code->kind = ir::Code::Kind::kClause;
  code->name = code->qualified_name = "<clause>";
  code->span = expression.span;
  for (const std::string& name : scope.free) {
    if (variables.contains(name)) code->parameters.push_back({.name = name});
  }
  Unit unit(context, *code, scope, nullptr, std::move(surroundings));
  const Operand value = result == ClauseResult::kTruth ? evaluate_truth(unit, expression)
                                                       : evaluate(unit, expression);
  unit.builder().emit({.opcode = Opcode::kReturn, .a = value});
  unit.builder().finish();
  return {std::move(text), expression.span, std::move(code)};
}

ir::Contract lower_contract(Unit& unit) {
  const syntax::Contract& contract = unit.scope().contract;
  if (contract.fault) {
    unit.context().faults.push_back({contract.fault->span(), contract.fault->message()});
    if (unit.code().kind == ir::Code::Kind::kClassBody)
      return {.inv = {unreadable_invariant(unit, contract.fault->span())}};
  }
  if (contract.empty()) return {};
  NameSet at_entry;
  for (const ir::Variable& variable : unit.code().variables) {
    if (variable.captured || variable.slot < unit.code().parameters.size()) {
      at_entry.insert(variable.name);
    }
  }
  const NameSet at_exit = joined(at_entry, {"_", "__return__", "__old__"});
  auto& checked_names = unit.context().globals_in_clauses;
  const std::size_t names_before = checked_names.size();
  auto raises = lower_clauses(unit, contract.raises, at_entry, ClauseResult::kValue);
  if (contract.documents_raises) checked_names.resize(names_before);
  return {
      .pre = lower_clauses(unit, contract.pre, at_entry, ClauseResult::kTruth),
      .post = lower_clauses(unit, contract.post, at_exit, ClauseResult::kTruth),
      .raises = std::move(raises),
      .inv = lower_clauses(unit, contract.inv, joined(at_entry, {"self"}), ClauseResult::kTruth),
      .mutation = mutation_clause(unit, contract),
      .declares_raises = contract.declares_raises,
  };
}

std::vector<ir::Clause> lower_invariants(Unit& unit, const std::vector<ast::Clause>& invariants,
                                         NameSet extra) {
  return lower_loop_clauses(unit, invariants, std::move(extra), ClauseResult::kTruth);
}

std::vector<ir::Clause> lower_measures(Unit& unit, const std::vector<ast::Clause>& measures) {
  return lower_loop_clauses(unit, measures, {}, ClauseResult::kValue);
}

}  // namespace everypath::lowering
