// The code that `compile` makes.

#include <memory>
#include <string>
#include <utility>

#include "lower/definitions/definitions.h"
#include "lower/expressions/expressions.h"
#include "lower/lower.h"
#include "lower/statements/statements.h"
#include "syntax/parser.h"
#include "syntax/parsers/validate.h"

namespace everypath {
namespace {

/// Returns the operand of the result.
ir::Operand lower_snippet_body(lowering::Unit& unit, const ast::Block& body,
                               ir::Snippet::Mode mode) {
  lowering::Builder& builder = unit.builder();
  if (mode == ir::Snippet::Mode::kExpression)
    return evaluate(unit, body.front().as<ast::ExprStmt>()->value);
  set_up_annotations(unit, body);
  if (mode == ir::Snippet::Mode::kInteractive) {
    unit.context().displays_expressions = true;
    lower_block(unit, body);
    return builder.none();
  }
  if (auto docstring = docstring_of(unit, body))
    unit.store_implicitly("__doc__", builder.constant(*std::move(docstring)));
  lower_block(unit, lowering::after_docstring(body));
  return builder.none();
}

}  // namespace

std::unique_ptr<ir::Module> lower_snippet(const syntax::Source& source,
                                          const ir::Snippet& snippet) {
  const ast::Module tree{
      syntax::parse_block(source, snippet.mode == ir::Snippet::Mode::kExpression)};
  syntax::validate(tree.body, syntax::Dialect::kPython);
  auto module = std::make_unique<ir::Module>();
  module->path = snippet.filename;
  module->python = source.python();
  // It has no file in which a finding could be placed.
  module->provenance = Provenance::kLibrary;
  module->postpones_annotations =
      snippet.postpones_annotations || lowering::postpones_annotations(tree.body);
  ir::Code& code = module->top_level;
  code.kind = ir::Code::Kind::kSnippet;
  code.name = code.qualified_name = "<module>";
  code.span = {1, 1, 1, 1};
  code.parameters = {{.name = ".namespace"}};

  lowering::Context context{
      *module, &source,
      lowering::Scopes(/*reads_contracts=*/false, lowering::annotations_in(*module))};
  // What any function in it declares global is so at its top level too.
  lowering::Scope scope = context.scopes.of(tree);
  for (const std::string& name : context.scopes.declared_globals()) {
    scope.bound.erase(name);
    scope.globals.insert(name);
  }
  lowering::Unit unit(context, code, scope, nullptr, {});
  const ir::Operand result = lower_snippet_body(unit, tree.body, snippet.mode);
  unit.builder().emit({.opcode = ir::Opcode::kReturn, .a = result});
  unit.builder().finish();
  return module;
}

}  // namespace everypath
