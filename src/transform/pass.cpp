#include "transform/pass.h"

#include <fmt/format.h>

#include <cstddef>

#include "syntax/walk.h"

namespace everypath::transform {

ast::Stmt Pass::rewrite_definition(const ast::Stmt& definition,
                                   const ScopeRewriter& rewrite) const {
  ast::Stmt result = definition;
  if (const auto* function = definition.as<ast::FunctionDef>()) {
    result.as<ast::FunctionDef>()->body = rewrite(program.scope_of(*function));
    return result;
  }
  const std::vector<const ast::Block*> sources = blocks(definition);
  const std::vector<ast::Block*> targets = blocks(result);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    targets[i]->clear();
    for (const ast::Stmt& member : *sources[i]) {
      if (member.is<ast::While>() || member.is<ast::For>()) {
        notes.push_back({header_span(member), "a loop in the body of a class is left as it is"});
      }
      targets[i]->push_back(rewrite_definition(member, rewrite));
    }
  }
  return result;
}

Obstacle Pass::find_shadowed(const NameSet& used, const Scope& scope) {
  for (const std::string& name : used) {
    if (scope.hidden_globals.contains(name)) {
      return fmt::format("a local variable hides the global '{}' that it needs", name);
    }
  }
  return std::nullopt;
}

}  // namespace everypath::transform
