#include "lower/top_level.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "lower/builtin_names.h"
#include "lower/definitions/definitions.h"
#include "lower/definitions/directives.h"
#include "lower/languages/free_inputs.h"
#include "lower/statements/statements.h"
#include "lower/unit.h"
#include "syntax/parser.h"
#include "syntax/printers/printer.h"
#include "syntax/walk.h"

namespace everypath::lowering {
namespace {

/// minipy's `name: type`, or null.
const ast::AnnAssign* input_declaration(const ir::Module& module, const ast::Stmt& statement) {
  const auto* declaration = statement.as<ast::AnnAssign>();
  const bool is_input = module.language == ir::Module::Language::kMinipy && declaration &&
                        declaration->is_simple && !declaration->value;
  return is_input ? declaration : nullptr;
}

/// Tells the statements that only set a module up from those that are a program.
class SetUpRecogniser {
 public:
  SetUpRecogniser(const Context& context, const Scope& scope) : scope_(scope) {
    for (const ir::Definition& definition : context.definitions) functions_.insert(definition.name);
  }

  [[nodiscard]] bool only_sets_up(const ast::Block& block) const {
    return std::ranges::all_of(block, [&](const ast::Stmt& part) { return only_sets_up(part); });
  }

 private:
  [[nodiscard]] bool only_sets_up(const ast::Stmt& statement) const {
    if (const auto* expression = statement.as<ast::ExprStmt>()) {
      return expression->value.is<ast::Str>();
    }
    if (statement.is<ast::Assign>() || statement.is<ast::AnnAssign>()) {
      return is_constant(statement);
    }
    if (statement.is<ast::If>() || statement.is<ast::Try>()) {
      return is_constant(statement) &&
             std::ranges::all_of(ast::blocks(statement),
                                 [&](const ast::Block* block) { return only_sets_up(*block); });
    }
    return ast::is_definition(statement) || statement.is<ast::Import>() ||
           statement.is<ast::ImportFrom>() || statement.is<ast::TypeAlias>() ||
           statement.is<ast::Pass>();
  }

  /// Whether its expressions need neither an input nor one of the module's functions.
  [[nodiscard]] bool is_constant(const ast::Stmt& statement) const {
    bool constant = true;
    for (const ast::Expr* root : ast::expressions(statement)) {
      ast::walk(*root, [&](const ast::Expr& expr) {
        const auto* call = expr.as<ast::Call>();
        const auto* callee = call ? call->callee->as<ast::Name>() : nullptr;
        const auto* name = expr.as<ast::Name>();
        if (callee && functions_.contains(callee->id)) constant = false;
        if (name && scope_.free.contains(name->id) && !is_builtin_name(name->id)) constant = false;
        return true;
      });
    }
    return constant;
  }

  const Scope& scope_;
  NameSet functions_;
};

void check_names_in_clauses(Context& context, const Scope& scope) {
  if (scope.bound.contains("*")) return;
  for (const auto& [name, span] : context.globals_in_clauses) {
    if (context.bound_globals.contains(name) || is_builtin_name(name)) continue;
    // A script's inputs may be declared on the command line alone.
    if (context.read_at_top_level.contains(name)) continue;
    context.faults.push_back({span, fmt::format("name '{}' is not defined", name)});
  }
}

void add_free_inputs(Context& context, const Scope& scope, const ast::Block& body,
                     ir::Module& module) {
  if (module.language != ir::Module::Language::kMinipy || scope.bound.contains("*")) return;
  NameSet unbound = context.read_at_top_level;
  std::erase_if(unbound, [&](const std::string& name) {
    return context.bound_globals.contains(name) || is_builtin_name(name);
  });
  for (ir::Input& input : free_inputs(body, unbound)) {
    context.bound_globals.insert(input.name);
    module.inputs.push_back(std::move(input));
  }
}

/// Keeps the last definition of each name. One whose body is `...` hides none that has a body.
std::vector<ir::Definition> final_definitions(std::vector<ir::Definition> definitions) {
  std::map<std::string, const ir::Code*> last;
  for (const ir::Definition& definition : definitions) {
    const ir::Code*& kept = last[definition.name];
    if (!kept || kept->is_summary || !definition.code->is_summary) kept = definition.code;
  }
  std::erase_if(definitions, [&](const ir::Definition& definition) {
    return last[definition.name] != definition.code;
  });
  return definitions;
}

}  // namespace

void lower_top_level(const syntax::Source& source, ir::Module& module) {
  std::vector<syntax::SyntaxError> bad_comments;
  const ast::Module tree = module.is_project() ? syntax::parse_module(source, &bad_comments)
                                               : syntax::parse_outline(source);
  module.ignores = tree.ignores;
  module.postpones_annotations = postpones_annotations(tree.body);
  Context context{module, &source,
                  Scopes(/*reads_contracts=*/module.is_project(), annotations_in(module))};
  const Scope& scope = context.scopes.of(tree);
  Unit unit(context, module.top_level, scope, nullptr, {});
  module.top_level.docstring = docstring_of(unit, tree.body);
  set_up_annotations(unit, tree.body);
  for (const ast::Stmt& statement : after_docstring(tree.body)) {
    if (const ast::AnnAssign* input = input_declaration(module, statement)) {
      const std::string& name = input->target.as<ast::Name>()->id;
      module.inputs.push_back({name, syntax::print(*input->annotation)});
      context.bound_globals.insert(name);
    } else {
      lower_statement(unit, statement);
      module.statement_ends.push_back(unit.builder().here());
    }
  }
  unit.builder().emit({.opcode = Opcode::kReturn});
  unit.builder().finish();
  add_free_inputs(context, scope, tree.body, module);
  check_names_in_clauses(context, scope);

  context.bound_globals.erase("__name__");  // every module has it
  module.globals.assign(context.bound_globals.begin(), context.bound_globals.end());
  module.has_top_level_code =
      !module.inputs.empty() || !SetUpRecogniser(context, scope).only_sets_up(tree.body);
  module.definitions = final_definitions(std::move(context.definitions));
  if (!module.is_project()) return;
  for (const syntax::SyntaxError& fault : bad_comments)
    context.faults.push_back({fault.span(), fault.message()});
  charge_faults(tree, context.faults, module);
  apply_switches(tree, module);
}

}  // namespace everypath::lowering
