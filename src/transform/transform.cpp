#include "transform/transform.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

#include "syntax/parser.h"
#include "syntax/printers/printer.h"
#include "syntax/walk.h"
#include "transform/build.h"
#include "transform/pass.h"
#include "transform/preparation.h"

namespace everypath::transform {
namespace {

/// The passes need more stack for each level of statements than the parser does.
constexpr std::size_t kMaxStatementDepth = 1000;

/// At Python's top level `x: int` does nothing, but at minipy's it would declare an input.
void drop_bare_annotations(ast::Block& body) {
  ast::rewrite(body, [](ast::Stmt& statement) {
    const auto* node = statement.as<ast::AnnAssign>();
    if (node && !node->value && node->target.is<ast::Name>())
      statement = {statement.span, ast::Pass{}};
    return !ast::is_definition(statement);
  });
}

ast::Block run_step(Step step, Pass& pass,
                    const std::function<bool(const std::string&)>& is_proved) {
  if (step == Step::kLoopScopes) return introduce_loop_scopes(pass);
  if (step == Step::kCutLoops) return cut_loops(pass);
  if (step == Step::kMethodFrames) return introduce_method_frames(pass);
  return apply_contracts(pass, is_proved);
}

/// Code near one of the parser's limits can be pushed past it.
Obstacle check_parses_again(const ast::Module& module) {
  try {
    syntax::parse_module(syntax::Source("transformed.minipy", syntax::print(module)));
    return std::nullopt;
  } catch (const syntax::SyntaxError& error) {
    return fmt::format("its result would not parse ({})", error.what());
  }
}

}  // namespace

Result apply(const ast::Module& module, const std::vector<Step>& steps, const Options& options) {
  std::map<std::string, bool> proved;
  const auto is_proved = [&](const std::string& name) {
    const auto [entry, is_new] = proved.try_emplace(name);
    if (is_new) entry->second = options.contract_is_proved && options.contract_is_proved(name);
    return entry->second;
  };

  Result result{module, {}};
  if (options.dialect == syntax::Dialect::kPython) drop_bare_annotations(result.module.body);
  declare_inputs(options, result);
  if (std::ranges::any_of(steps, [](Step step) { return step <= Step::kCutLoops; }))
    add_inferred_invariants(options, result);
  for (const Step step : steps) {
    Obstacle obstacle = fmt::format("statements are nested over {} deep", kMaxStatementDepth);
    if (extent_of(result.module.body).depth <= kMaxStatementDepth) {
      Pass pass(result.module, result.notes);
      ast::Module next{run_step(step, pass, is_proved)};
      obstacle = check_parses_again(next);
      if (!obstacle) result.module = std::move(next);
    }
    if (obstacle) result.notes.push_back({{1, 1, 1, 1}, "a step was left out: " + *obstacle});
  }
  std::sort(result.notes.begin(), result.notes.end());
  result.notes.erase(std::unique(result.notes.begin(), result.notes.end()), result.notes.end());
  return result;
}

}  // namespace everypath::transform
