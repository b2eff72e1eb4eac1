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
  Operand annotations = {};          // as kMakeFunction takes them
  bool is_annotation_scope = false;  // then it is no part of the names of what it defines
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

// annotations.cpp

bool postpones_annotations(const ast::Block& module);
Annotations annotations_in(const ir::Module& module);
/// One that is starred stands for its only item.
Operand evaluate_annotation(Unit& unit, const ast::Expr& annotation);
/// As kMakeFunction takes them. Absent if there are none, or if they are never evaluated.
Operand evaluate_annotations(Unit& unit, const ast::FunctionDef& function);
/// Opens the body of a class or module.
void set_up_annotations(Unit& unit, const ast::Block& body);
/// What `assignment` does with its annotation.
void record_annotation(Unit& unit, const ast::AnnAssign& assignment);
/// A function, with the `format` that an `__annotate__` takes, that gives what `lower_value` does.
Operand make_evaluator(Unit& unit, std::string name, const void* scope_key,
                       FunctionRef<Operand(Unit&)> lower_value);

// type_parameters.cpp

/// What a generic definition needs from the scope of its type parameters.
struct GenericScope {
  Unit& unit;
  Operand type_parameters;         // a tuple; absent if the definition is not generic
  std::vector<Operand> arguments;  // what was evaluated outside
};
/// Runs `define` in the scope of the type parameters, or right here if there are none.
void define_generic(Unit& unit, const std::string& name,
                    const std::vector<ast::TypeParameter>& parameters,
                    std::vector<Operand> arguments, Register target,
                    FunctionRef<void(const GenericScope&, Register)> define);
void lower_type_alias(Unit& unit, const ast::TypeAlias& alias);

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
std::vector<ir::Clause> lower_measures(Unit& unit, const std::vector<ast::Clause>& measures);

}  // namespace everypath::lowering
