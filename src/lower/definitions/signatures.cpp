// What a function's header and doctests say about its parameters.

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "lower/definitions/definitions.h"
#include "syntax/comments/contracts.h"
#include "syntax/printers/printer.h"
#include "syntax/walk.h"

namespace everypath::lowering {
namespace {

void add_example(const ast::Call& call, std::size_t first, std::vector<ir::Parameter>& parameters) {
  std::size_t next = first;
  for (const ast::Expr& argument : call.arguments) {
    if (next >= parameters.size() || argument.is<ast::Starred>() ||
        parameters[next].kind >= ir::Parameter::Kind::kVarPositional) {
      break;
    }
    parameters[next++].examples.push_back(syntax::print(argument));
  }
  for (const ast::Keyword& keyword : call.keywords) {
    const auto named = std::ranges::find(parameters, keyword.name, &ir::Parameter::name);
    if (named != parameters.end()) named->examples.push_back(syntax::print(*keyword.value));
  }
}

}  // namespace

std::vector<ir::Parameter> lower_parameters(const Unit& unit,
                                            const std::vector<ast::Parameter>& parameters) {
  std::vector<ir::Parameter> lowered;
  for (const ast::Parameter& parameter : parameters) {
    lowered.push_back({
        .name = unit.mangled(parameter.name),
        .kind = parameter.kind,
        .has_default = static_cast<bool>(parameter.default_value),
        .annotation = parameter.annotation ? syntax::print(*parameter.annotation) : "",
    });
  }
  return lowered;
}

void add_examples(const ast::FunctionDef& function, bool is_method,
                  std::vector<ir::Parameter>& parameters) {
  const auto note_call = [&](const ast::Expr& expr) {
    const auto* call = expr.as<ast::Call>();
    if (!call) return true;
    const auto* name = call->callee->as<ast::Name>();
    const auto* attribute = call->callee->as<ast::Attribute>();
    if (name && name->id == function.name) {
      add_example(*call, 0, parameters);
    } else if (attribute && attribute->name == function.name) {
      add_example(*call, is_method ? 1 : 0, parameters);
    }
    return true;
  };
  ast::walk(syntax::doctest_calls(function.body), [&](const ast::Stmt& statement) {
    for (const ast::Expr* expr : ast::expressions(statement)) ast::walk(*expr, note_call);
    return true;
  });
}

}  // namespace everypath::lowering
