#include "transform/names.h"

#include <cstddef>
#include <utility>

#include "syntax/walk.h"

namespace everypath::transform {
namespace {

void add_target_names(const ast::Expr& target, std::vector<std::string>& names) {
  ast::walk(target, [&](const ast::Expr& part) {
    if (const auto* name = part.as<ast::Name>()) names.push_back(name->id);
    return part.is<ast::Tuple>() || part.is<ast::List>() || part.is<ast::Starred>();
  });
}

void add_pattern_names(const ast::Pattern& pattern, std::vector<std::string>& names) {
  if (!pattern.name.empty()) names.push_back(pattern.name);
  for (const ast::Pattern& child : pattern.children) add_pattern_names(child, names);
}

void add_imported_names(const std::vector<ast::ImportedName>& list,
                        std::vector<std::string>& names) {
  for (const ast::ImportedName& item : list) names.push_back(item.bound_name());
}

std::vector<std::string> assigned_names(const ast::Stmt& statement) {
  std::vector<std::string> names;
  if (const auto* node = statement.as<ast::Assign>()) {
    for (const ast::Expr& target : node->targets) add_target_names(target, names);
  }
  if (const auto* node = statement.as<ast::AugAssign>()) add_target_names(node->target, names);
  if (const auto* node = statement.as<ast::AnnAssign>()) add_target_names(node->target, names);
  if (const auto* node = statement.as<ast::For>()) add_target_names(node->target, names);
  if (const auto* node = statement.as<ast::Havoc>()) add_target_names(node->target, names);
  if (const auto* node = statement.as<ast::MethodFrame>()) add_target_names(node->result, names);
  return names;
}

std::vector<std::string> irregularly_bound_names(const ast::Stmt& statement) {
  std::vector<std::string> names;
  if (const auto* node = statement.as<ast::FunctionDef>()) names.push_back(node->name);
  if (const auto* node = statement.as<ast::ClassDef>()) names.push_back(node->name);
  if (const auto* node = statement.as<ast::TypeAlias>()) names.push_back(node->name);
  if (const auto* node = statement.as<ast::Import>()) add_imported_names(node->names, names);
  if (const auto* node = statement.as<ast::ImportFrom>()) add_imported_names(node->names, names);
  if (const auto* node = statement.as<ast::Delete>()) {
    for (const ast::Expr& target : node->targets) add_target_names(target, names);
  }
  if (const auto* node = statement.as<ast::With>()) {
    for (const ast::WithItem& item : node->items) {
      if (item.target) add_target_names(*item.target, names);
    }
  }
  if (const auto* node = statement.as<ast::Try>()) {
    for (const ast::Handler& handler : node->handlers) {
      if (!handler.name.empty()) names.push_back(handler.name);
    }
  }
  if (const auto* node = statement.as<ast::Match>()) {
    for (const ast::Case& branch : node->cases) add_pattern_names(branch.pattern, names);
  }
  for (const ast::Expr* root : expressions(statement)) {
    ast::walk(*root, [&](const ast::Expr& part) {
      if (const auto* walrus = part.as<ast::Walrus>()) add_target_names(*walrus->target, names);
      return true;
    });
  }
  return names;
}

/// Calls `visit` on each `Name` that is not in `hidden` and that no binder in `expression` hides.
template <typename Expression, typename Visit>
void visit_free_names(Expression& expression, const NameSet& hidden, const Visit& visit) {
  if (const auto* name = expression.template as<ast::Name>()) {
    if (!hidden.contains(name->id)) visit(expression);
    return;
  }
  std::vector<std::string> binders;
  const auto* comprehension = expression.template as<ast::Comprehension>();
  const auto* lambda = expression.template as<ast::Lambda>();
  if (comprehension) {
    for (const auto& clause : comprehension->clauses) add_target_names(*clause.target, binders);
  } else if (lambda) {
    for (const ast::Parameter& parameter : lambda->parameters) binders.push_back(parameter.name);
  }
  NameSet inner = binders.empty() ? NameSet() : hidden;
  inner.insert(binders.begin(), binders.end());

  // A comprehension's first iterable and a lambda's defaults belong to the scope outside.
  const auto parts = children(expression);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool is_inside = !binders.empty() && (comprehension ? i > 0 : i + 1 == parts.size());
    visit_free_names(*parts[i], is_inside ? inner : hidden, visit);
  }
}

}  // namespace

Bindings::Bindings(const ast::Block& body) {
  ast::walk(body, [&](const ast::Stmt& statement) {
    for (const std::string& name : assigned_names(statement)) ++counts[name];
    for (const std::string& name : irregularly_bound_names(statement)) {
      ++counts[name];
      irregular.insert(name);
    }
    if (const auto* node = statement.as<ast::Global>()) {
      foreign.insert(node->names.begin(), node->names.end());
    }
    if (const auto* node = statement.as<ast::Nonlocal>()) {
      foreign.insert(node->names.begin(), node->names.end());
    }
    return !ast::is_definition(statement);
  });
  has_star_import = counts.contains("*");
}

void for_each_expression(const ast::Block& block,
                         const std::function<void(const ast::Expr&)>& visit) {
  ast::walk(block, [&](const ast::Stmt& statement) {
    for (const ast::Expr* root : expressions(statement)) {
      ast::walk(*root, [&](const ast::Expr& part) {
        visit(part);
        return true;
      });
    }
    return true;
  });
}

bool contains(const ast::Expr& root, const std::function<bool(const ast::Expr&)>& matches) {
  bool found = false;
  ast::walk(root, [&](const ast::Expr& part) {
    found = found || matches(part);
    return !found;
  });
  return found;
}

NameSet free_names(const ast::Expr& expression) {
  NameSet names;
  visit_free_names(expression, {},
                   [&](const ast::Expr& use) { names.insert(use.as<ast::Name>()->id); });
  return names;
}

NameSet free_names(const ast::Block& block) {
  NameSet names;
  ast::walk(block, [&](const ast::Stmt& statement) {
    for (const ast::Expr* root : expressions(statement)) names.merge(free_names(*root));
    return true;
  });
  return names;
}

ast::Expr substitute(ast::Expr expression, const Substitution& replacements) {
  visit_free_names(expression, {}, [&](ast::Expr& use) {
    const auto found = replacements.find(use.as<ast::Name>()->id);
    if (found != replacements.end()) use.node = ast::Expr(found->second).node;
  });
  return expression;
}

NameSupply::NameSupply(const ast::Module& module) {
  const auto take_bound = [&](const ast::Block& body) {
    const Bindings bindings(body);
    for (const auto& [name, count] : bindings.counts) taken_.insert(name);
    taken_.insert(bindings.foreign.begin(), bindings.foreign.end());
  };
  const auto take_parameters = [&](const std::vector<ast::Parameter>& parameters) {
    for (const ast::Parameter& parameter : parameters) taken_.insert(parameter.name);
  };
  take_bound(module.body);
  ast::walk(module.body, [&](const ast::Stmt& statement) {
    if (ast::is_definition(statement)) take_bound(*blocks(statement).front());
    if (const auto* node = statement.as<ast::FunctionDef>()) take_parameters(node->parameters);
    return true;
  });
  for_each_expression(module.body, [&](const ast::Expr& part) {
    if (const auto* name = part.as<ast::Name>()) taken_.insert(name->id);
    if (const auto* lambda = part.as<ast::Lambda>()) take_parameters(lambda->parameters);
  });
}

ast::Expr NameSupply::fresh(std::string stem) {
  const std::size_t last = stem.find_last_not_of("0123456789");
  if (stem[last] == '_') stem.resize(last);
  // A class would mangle a name that starts with two underscores.
  stem.erase(0, stem.find_first_not_of('_'));
  if (stem.empty() || stem.find_first_of("0123456789") == 0) stem.insert(0, "value");
  while (true) {
    std::string name = stem + "_" + std::to_string(++last_numbers_[stem]);
    if (taken_.insert(name).second) return {{}, ast::Name{std::move(name)}};
  }
}

}  // namespace everypath::transform
