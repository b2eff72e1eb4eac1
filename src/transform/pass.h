#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "syntax/ast.h"
#include "transform/facts.h"
#include "transform/names.h"
#include "transform/program.h"
#include "transform/transform.h"

namespace everypath::transform {

/// Why something must be left as it is; nothing if it may be rewritten.
using Obstacle = std::optional<std::string>;

/// What one step knows of the module that it reads. It builds a new one beside it.
struct Pass {
  Pass(const ast::Module& module, std::vector<Note>& all_notes)
      : program(module), facts(program), names(module), notes(all_notes) {}

  using ScopeRewriter = std::function<ast::Block(const Scope&)>;
  /// A function with the body that `rewrite` gives it, or a class with such methods.
  [[nodiscard]] ast::Stmt rewrite_definition(const ast::Stmt& definition,
                                             const ScopeRewriter& rewrite) const;

  /// The first of `used` that does not mean a global or a built-in in `scope`.
  [[nodiscard]] static Obstacle find_shadowed(const NameSet& used, const Scope& scope);

  Program program;
  Facts facts;
  NameSupply names;
  std::vector<Note>& notes;
};

ast::Block introduce_loop_scopes(Pass& pass);
ast::Block cut_loops(Pass& pass);
ast::Block introduce_method_frames(Pass& pass);
ast::Block apply_contracts(Pass& pass, const std::function<bool(const std::string&)>& is_proved);

}  // namespace everypath::transform
