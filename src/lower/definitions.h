#pragma once

#include <string>
#include <vector>

#include "ir/code.h"
#include "lower/builder.h"
#include "lower/scopes.h"
#include "lower/unit.h"
#include "support/function_ref.h"
#include "syntax/ast.h"

/// Everything that becomes a code of its own.
namespace everypath::lowering {

// functions.cpp

struct Signature {
  ir::Code::Kind kind = ir::Code::Kind::kFunction;
  std::string name;
  std::vector<ir::Parameter> parameters;
};

/// Adds a child code, which `lower_body` fills, and emits the making of its function.
Operand make_function(Unit& unit, Signature signature, const Scope& scope,
                      std::vector<Operand> defaults, Register target,
                      FunctionRef<void(Unit&)> lower_body);
void lower_function(Unit& unit, const ast::FunctionDef& function);
void lower_lambda(Unit& unit, const ast::Lambda& lambda, Register target);
void lower_class(Unit& unit, const ast::ClassDef& definition);

// signatures.cpp

std::vector<ir::Parameter> lower_parameters(const Unit& unit,
                                            const std::vector<ast::Parameter>& parameters);
/// Notes what the doctests of `function` pass for each of its `parameters`.
void add_examples(const ast::FunctionDef& function, bool is_method,
                  std::vector<ir::Parameter>& parameters);
/// Annotations are not evaluated, but a name in them that does not exist still raises.
void check_annotation_names(Unit& unit, const ast::FunctionDef& function);

// clauses.cpp

enum class ClauseResult : bool { kValue, kTruth };

/// Those of `variables` that the expression mentions become the parameters of its code.
ir::Clause lower_clause(Context& context, Surroundings surroundings, const ast::Expr& expression,
                        std::string text, const NameSet& variables, ClauseResult result);
/// The contract of the function or class that `unit` is the body of.
ir::Contract lower_contract(Unit& unit);
/// They see the variables of `unit`, and `extra`.
std::vector<ir::Clause> lower_invariants(Unit& unit, const std::vector<ast::Clause>& invariants,
                                         NameSet extra);

}  // namespace everypath::lowering
