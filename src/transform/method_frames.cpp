// A call becomes a `method-frame` that holds the callee's body.

#include <fmt/format.h>

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "syntax/walk.h"
#include "transform/build.h"
#include "transform/call_expander.h"
#include "transform/pass.h"

namespace everypath::transform {
namespace {

// Frames nest and multiply, and what is printed must still be parsed and read.
constexpr std::size_t kMaxFrameIndentation = 60;
constexpr std::size_t kMaxFrameStatements = 1000;
constexpr std::size_t kMaxInlinedStatements = 100000;

bool can_stand_in_frame(const ast::Stmt& statement) {
  return !ast::is_definition(statement) && !statement.is<ast::Global>() &&
         !statement.is<ast::Import>() && !statement.is<ast::ImportFrom>() &&
         !statement.is<ast::TypeAlias>() && !statement.is<ast::Match>();
}

/// Whether a class around it would change the meaning of a name in `body`.
bool has_private_name(const ast::Block& body) {
  bool found = false;
  const auto check = [&](const std::string& name) {
    found = found || (name.starts_with("__") && !name.ends_with("__")) || name == "__class__";
  };
  for_each_expression(body, [&](const ast::Expr& part) {
    if (const auto* name = part.as<ast::Name>()) check(name->id);
    if (const auto* attribute = part.as<ast::Attribute>()) check(attribute->name);
  });
  return found;
}

/// A local's annotation does nothing, but at the top level it would be evaluated or be an input.
void drop_annotation(ast::Stmt& statement) {
  const auto* node = statement.as<ast::AnnAssign>();
  if (!node) return;
  statement =
      node->value ? assignment(node->target, *node->value) : ast::Stmt(statement.span, ast::Pass{});
}

void rename_variables(ast::Block& body, const Substitution& names) {
  ast::rewrite(body, [&](ast::Stmt& statement) {
    drop_annotation(statement);
    for (ast::Expr* root : expressions(statement)) *root = substitute(std::move(*root), names);
    if (auto* attempt = statement.as<ast::Try>()) {
      for (ast::Handler& handler : attempt->handlers) {
        if (!handler.name.empty()) handler.name = names.at(handler.name).as<ast::Name>()->id;
      }
    }
    return true;
  });
}

class FrameExpansion final : public Expansion {
 public:
  explicit FrameExpansion(Pass& pass) : pass_(pass) {
    for (const Scope& scope : pass.program.scopes()) {
      for (const std::string& name : free_names(*scope.body)) {
        if (const Scope* callee = pass.program.function_named(name, scope)) {
          callees_[&scope].push_back(callee);
        }
      }
    }
  }

  [[nodiscard]] bool concerns(const Scope& /*callee*/) const override { return true; }

  ast::Block rewrite(const Scope& scope) override { return rewritten(scope); }

  Obstacle find_obstacle(const CallSite& site) override {
    const Scope& callee = site.callee;
    if (reaches(callee, site.caller)) return "it is recursive";
    if (Obstacle obstacle = find_obstacle_in(callee)) return obstacle;
    if (site.indentation + open_rewrites_ > kMaxFrameIndentation)
      return "frames would nest too deeply";

    const ast::Block& body = rewritten(callee);
    const Extent extent = extent_of(body);
    if (site.indentation + extent.indentation > kMaxFrameIndentation ||
        extent.statements > kMaxFrameStatements || inlined_statements_ > kMaxInlinedStatements) {
      return "the program would grow too large";
    }
    if (site.caller.is_method && has_private_name(body))
      return "the class would mangle one of its names";
    const Bindings own(body);
    NameSet globals = free_names(body);
    std::erase_if(globals, [&](const std::string& name) {
      return own.counts.contains(name) || callee.has_parameter(name);
    });
    return Pass::find_shadowed(globals, site.caller);
  }

  ast::Block expand(const CallSite& site, Substitution parameters,
                    const ast::Expr& result) override {
    ast::Block body = rewritten(site.callee);
    if (ast::docstring(body)) body.erase(body.begin());
    inlined_statements_ += extent_of(body).statements;
    const Bindings locals(body);
    for (const auto& [name, count] : locals.counts) {
      if (!parameters.contains(name)) parameters[name] = pass_.names.fresh(name);
    }
    rename_variables(body, parameters);
    if (body.empty()) body.emplace_back(site.call.span, ast::Pass{});
    return {{site.call.span, ast::MethodFrame{site.call.span, result, std::move(body)}}};
  }

 private:
  const ast::Block& rewritten(const Scope& scope) {
    if (!bodies_.contains(&scope)) {
      ++open_rewrites_;
      ast::Block body = CallExpander(pass_, scope, *this).run();
      --open_rewrites_;
      bodies_[&scope] = std::move(body);
    }
    return bodies_[&scope];
  }

  [[nodiscard]] Obstacle find_obstacle_in(const Scope& callee) const {
    if (callee.is_summary()) return "its body is '...'";
    if (!callee.contract.pre.empty()) return "a frame would not check its 'pre:'";
    if (callee.uses_reflection) return "it may look at its own variables by name";
    bool fits = true;
    ast::walk(*callee.body, [&](const ast::Stmt& statement) {
      return fits = fits && can_stand_in_frame(statement);
    });
    if (!fits) return "it has a definition, an import, a 'match' or a 'global'";

    // A frame's variables outlive it, so its next run would find them bound and share them.
    const ScopeFacts& facts = pass_.facts.of(callee);
    for (const std::string& name : callee.locals) {
      if (facts.captured.contains(name))
        return fmt::format("a closure holds its variable '{}'", name);
      if (facts.unbound_reads.contains(name)) {
        return fmt::format("its variable '{}' may be read while unbound", name);
      }
    }
    return std::nullopt;
  }

  bool reaches(const Scope& from, const Scope& to) {
    std::set<const Scope*> seen{&from};
    for (std::vector<const Scope*> pending{&from}; !pending.empty();) {
      const Scope* next = pending.back();
      pending.pop_back();
      for (const Scope* callee : callees_[next]) {
        if (seen.insert(callee).second) pending.push_back(callee);
      }
    }
    return seen.contains(&to);
  }

  Pass& pass_;
  std::map<const Scope*, std::vector<const Scope*>> callees_;
  std::map<const Scope*, ast::Block> bodies_;
  std::size_t open_rewrites_ = 0;
  std::size_t inlined_statements_ = 0;
};

}  // namespace

ast::Block introduce_method_frames(Pass& pass) {
  return FrameExpansion(pass).rewrite(pass.program.scopes().front());
}

}  // namespace everypath::transform
