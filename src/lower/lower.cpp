#include "lower/lower.h"

#include "lower/definitions/definitions.h"
#include "lower/languages/simpl.h"
#include "lower/top_level.h"
#include "syntax/parser.h"

namespace everypath {

std::unique_ptr<ir::Module> lower_module(const syntax::Source& source, Provenance provenance) {
  auto module = std::make_unique<ir::Module>();
  module->path = source.path();
  module->python = source.python();
  module->provenance = provenance;
  ir::Code& top_level = module->top_level;
  top_level.kind = ir::Code::Kind::kModule;
  top_level.module = module.get();
  top_level.name = top_level.qualified_name = "<module>";
  top_level.span = {1, 1, 1, 1};
  if (source.dialect() == syntax::Dialect::kSimpl) {
    module->language = ir::Module::Language::kSimpl;
    lowering::lower_simpl(syntax::parse_simpl(source), source, *module);
  } else {
    const bool is_minipy = source.dialect() == syntax::Dialect::kMinipy;
    module->language = is_minipy ? ir::Module::Language::kMinipy : ir::Module::Language::kPython;
    lowering::lower_top_level(source, *module);
  }
  return module;
}

ir::Clause lower_expression(std::string_view text, Span span, const ir::Module& module,
                            std::span<const std::string> variables) {
  const ast::Expr expression = syntax::parse_expression(text, span);
  lowering::Context context{module, nullptr, lowering::Scopes(/*reads_contracts=*/false)};
  return lowering::lower_clause(context, {}, expression, std::string(text),
                                {variables.begin(), variables.end()},
                                lowering::ClauseResult::kValue);
}

}  // namespace everypath
