#include "transform/preparation.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "syntax/parser.h"
#include "syntax/walk.h"
#include "transform/names.h"

namespace everypath::transform {
namespace {

bool annotate_parameters(ast::Block& body, const std::string& name, const ast::Expr& type) {
  bool has_found = false;
  ast::rewrite(body, [&](ast::Stmt& statement) {
    auto* function = statement.as<ast::FunctionDef>();
    if (!function) return true;
    const auto found = std::ranges::find(function->parameters, name, &ast::Parameter::name);
    if (found != function->parameters.end()) {
      found->annotation = type;
      has_found = true;
    }
    return false;
  });
  return has_found;
}

/// The `name: type` of the top level, or null.
ast::AnnAssign* declaration_of(ast::Block& body, const std::string& name) {
  for (ast::Stmt& statement : body) {
    auto* node = statement.as<ast::AnnAssign>();
    const auto* target = node && !node->value ? node->target.as<ast::Name>() : nullptr;
    if (target && target->id == name) return node;
  }
  return nullptr;
}

}  // namespace

void declare_inputs(const Options& options, Result& result) {
  if (options.inputs.empty() && options.free_inputs.empty()) return;
  ast::Block& body = result.module.body;
  ast::Block top_level = body;
  std::erase_if(top_level, ast::is_definition);
  const NameSet read = free_names(top_level);
  auto position = ast::docstring(body) ? 1 : 0;
  const auto declare = [&](const std::string& name, const ast::Expr& type) {
    body.emplace(body.begin() + position++, Span{},
                 ast::AnnAssign{ast::Expr(Span{}, ast::Name{name}), type, {}});
  };

  for (const auto& [name, annotation] : options.inputs) {
    const ast::Expr type = syntax::parse_expression(annotation);
    const bool is_parameter = annotate_parameters(body, name, type);
    if (ast::AnnAssign* declared = declaration_of(body, name)) {
      declared->annotation = type;
    } else if (read.contains(name)) {
      declare(name, type);
    } else if (!is_parameter) {
      result.unused_inputs.push_back(name);
    }
  }
  for (const auto& [name, annotation] : options.free_inputs) {
    if (!declaration_of(body, name)) declare(name, syntax::parse_expression(annotation));
  }
}

void add_inferred_invariants(const Options& options, Result& result) {
  if (!options.infer_invariant) return;
  ast::rewrite(result.module.body, [&](ast::Stmt& statement) {
    std::vector<ast::Clause>* invariants = nullptr;
    if (auto* loop = statement.as<ast::While>()) invariants = &loop->invariants;
    if (auto* loop = statement.as<ast::For>()) invariants = &loop->invariants;
    if (!invariants || !invariants->empty()) return true;
    const Span header = header_span(statement);
    const std::string text = options.infer_invariant(header.line);
    if (text.empty()) return true;
    invariants->push_back({header, text, syntax::parse_expression(text, header)});
    result.notes.push_back({header, "with the inferred invariant " + text});
    return true;
  });
}

}  // namespace everypath::transform
