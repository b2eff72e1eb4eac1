#include "lower/definitions/directives.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "syntax/source.h"
#include "syntax/walk.h"

namespace everypath::lowering {
namespace {

bool has_line(const Span& span, std::uint32_t line) {
  return span.line <= line && line <= span.end_line;
}

/// The innermost `def` or `class` around a place that no function holds, or null.
const ast::Stmt* definition_around(const ast::Module& tree, const Span& place) {
  const ast::Stmt* found = nullptr;
  ast::walk(tree.body, [&](const ast::Stmt& statement) {
    if (!has_line(statement.span, place.line) || place.column <= statement.span.column)
      return false;
    if (ast::is_definition(statement)) found = &statement;
    return !statement.is<ast::FunctionDef>();
  });
  return found;
}

/// Half a contract would be another contract, so all of it goes.
void drop_clauses_at(std::uint32_t line, ir::Code& code) {
  const auto is_at_fault = [&](const std::vector<ir::Clause>& clauses) {
    return std::ranges::any_of(clauses,
                               [&](const ir::Clause& each) { return has_line(each.span, line); });
  };
  const ir::Contract& contract = code.contract;
  if (is_at_fault(contract.pre) || is_at_fault(contract.post) || is_at_fault(contract.raises))
    code.contract = {};
  for (ir::Loop& loop : code.loops) {
    if (is_at_fault(loop.invariants)) loop.invariants.clear();
    if (is_at_fault(loop.measures)) loop.measures.clear();
  }
  for (const std::unique_ptr<ir::Code>& child : code.children) drop_clauses_at(line, *child);
}

}  // namespace

void charge_faults(const ast::Module& tree, const std::vector<ir::Fault>& faults,
                   ir::Module& module) {
  for (const ir::Fault& fault : faults) {
    const ast::Stmt* around = definition_around(tree, fault.span);
    if (!around) throw syntax::SyntaxError(fault.span, fault.message);
    drop_clauses_at(fault.span.line, module.top_level);
    bool is_charged = false;
    for (ir::Definition& definition : module.definitions) {
      if (!has_line(around->span, definition.code->span.line)) continue;
      if (!definition.fault) definition.fault = fault;
      definition.has_contract_or_assert = is_charged = true;
    }
    if (!is_charged) module.other_faults.push_back(fault);
  }
}

void apply_switches(const ast::Module& tree, ir::Module& module) {
  std::vector<std::pair<Span, bool>> inner;
  for (const auto& [place, is_on] : tree.switches) {
    if (const ast::Stmt* around = definition_around(tree, place)) {
      inner.emplace_back(around->span, is_on);
    } else if (place.column == 1) {
      module.is_switched_on = is_on;
    }
  }
  // A class begins before its methods, so theirs win.
  std::ranges::stable_sort(inner, {}, &std::pair<Span, bool>::first);
  for (const auto& [extent, is_on] : inner) {
    for (ir::Definition& definition : module.definitions) {
      if (has_line(extent, definition.code->span.line)) definition.is_switched_on = is_on;
    }
  }
}

}  // namespace everypath::lowering
