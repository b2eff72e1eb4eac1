// A call becomes what the callee's contract says of it.

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "syntax/printers/printer.h"
#include "syntax/walk.h"
#include "transform/build.h"
#include "transform/call_expander.h"
#include "transform/pass.h"

namespace everypath::transform {
namespace {

/// The parameter `x` of `__old__.x`, or null.
const std::string* old_parameter(const ast::Expr& expression) {
  const auto* attribute = expression.as<ast::Attribute>();
  const auto* object = attribute ? attribute->object->as<ast::Name>() : nullptr;
  return object && object->id == "__old__" ? &attribute->name : nullptr;
}

/// Makes `__old__.x` one name, which a substitution can replace.
ast::Expr with_old_values_named(ast::Expr clause) {
  ast::rewrite(clause, [](ast::Expr& part) {
    if (const std::string* name = old_parameter(part))
      part = {part.span, ast::Name{"__old__." + *name}};
    return true;
  });
  return clause;
}

int count_mentions(const std::string& name, const ast::Expr& root) {
  int count = 0;
  ast::walk(root, [&](const ast::Expr& part) {
    if (part.is<ast::Name>() && part.as<ast::Name>()->id == name) ++count;
    return true;
  });
  return count;
}

class ContractExpansion final : public Expansion {
 public:
  ContractExpansion(Pass& pass, const std::function<bool(const std::string&)>& is_proved)
      : pass_(pass), is_proved_(is_proved) {}

  [[nodiscard]] bool concerns(const Scope& callee) const override {
    return !callee.contract.empty();
  }

  ast::Block rewrite(const Scope& scope) override {
    return CallExpander(pass_, scope, *this).run();
  }

  Obstacle find_obstacle(const CallSite& site) override {
    const Scope& callee = site.callee;
    const syntax::Contract& contract = callee.contract;
    const ScopeFacts& caller = pass_.facts.of(site.caller);
    if (!contract.raises.empty()) return "it may raise what 'raises:' lists";
    if (contract.post.empty() && !callee.is_summary()) return "it has no 'post:'";
    if (!caller.calls.contains(&site.call)) return "it is never reached";
    if (!contract.pre.empty() &&
        std::max(caller.calls.at(&site.call), caller.catching) != Catching::kNothing) {
      return "a handler, here or in a caller, or a 'raises:' could hide a broken precondition";
    }
    if (Obstacle obstacle = find_argument_obstacle(site)) return obstacle;
    if (!pass_.facts.of(callee).is_contained()) return "it is not known what it may change";
    if (Obstacle obstacle = find_result_obstacle(site)) return obstacle;
    if (Obstacle obstacle = find_clause_obstacle(site)) return obstacle;
    if (!callee.is_summary() && !is_proved_(callee.function->name))
      return "its contract is not proved";
    return std::nullopt;
  }

  ast::Block expand(const CallSite& site, Substitution parameters,
                    const ast::Expr& result) override {
    const syntax::Contract& contract = site.callee.contract;
    ast::Block out;
    for (const ast::Clause& clause : contract.pre) {
      out.emplace_back(site.call.span, ast::Assert{substitute(clause.expression, parameters), {}});
    }
    for (const Argument& argument : site.arguments) {
      const std::string& name = name_of(argument, site);
      parameters["__old__." + name] = parameters[name];
      if (!is_mutated(argument, site)) continue;
      // The parameter's variable keeps the old list, and the caller's only name for it gets a new
      // one.
      const ast::Expr changed = parameters[name] = pass_.names.fresh(name);
      out.push_back(havoc(changed, *declared_type(argument, site).type.annotation()));
      if (argument.value->is<ast::Name>()) out.push_back(assignment(*argument.value, changed));
    }
    const std::string annotation = *result_annotation(site.callee);
    out.push_back(annotation == "None" ? assignment(result, code("None"))
                                       : havoc(result, annotation));
    parameters["_"] = parameters["__return__"] = result;
    for (const ast::Clause& clause : contract.post) {
      out.emplace_back(site.call.span, ast::Assume{substitute(
                                           with_old_values_named(clause.expression), parameters)});
    }
    return out;
  }

 private:
  static const std::string& name_of(const Argument& argument, const CallSite& site) {
    return site.callee.function->parameters[argument.parameter].name;
  }

  [[nodiscard]] Declared declared_type(const Argument& argument, const CallSite& site) const {
    return pass_.program.declared(site.callee.function->parameters[argument.parameter],
                                  site.callee);
  }

  [[nodiscard]] bool is_mutated(const Argument& argument, const CallSite& site) const {
    return pass_.facts.of(site.callee).effects.mutated.contains(name_of(argument, site)) &&
           !declared_type(argument, site).type.is_immutable();
  }

  [[nodiscard]] Obstacle find_argument_obstacle(const CallSite& site) const {
    const auto lists = std::count_if(
        site.arguments.begin(), site.arguments.end(),
        [&](auto& argument) { return !declared_type(argument, site).type.is_immutable(); });
    for (const Argument& argument : site.arguments) {
      const Declared declared = declared_type(argument, site);
      if (!declared.is_exact ||
          !pass_.facts.of(site.caller).type_of(*argument.value).fits(declared.type)) {
        return fmt::format("the argument for '{}' is not known to have the declared type",
                           name_of(argument, site));
      }
      const bool must_be_alone =
          !declared.type.is_immutable() && (lists > 1 || is_mutated(argument, site));
      if (must_be_alone && !is_unshared(*argument.value, site)) {
        return fmt::format("the list for '{}' may be shared", name_of(argument, site));
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_unshared(const ast::Expr& list, const CallSite& site) const {
    const auto* name = list.as<ast::Name>();
    if (!name) return list.is<ast::List>();
    return pass_.facts.is_sole_owner(name->id, site.caller) &&
           count_mentions(name->id, site.root) == 1;
  }

  /// Only a summary is taken at its word: a proof does not show that a return annotation is true.
  [[nodiscard]] std::optional<std::string> result_annotation(const Scope& callee) const {
    const Type returns = pass_.facts.of(callee).returns;
    if (!callee.is_summary() || !callee.function->returns) return returns.annotation();
    if (!returns.annotation()) return std::nullopt;
    return syntax::print(*callee.function->returns);
  }

  [[nodiscard]] Obstacle find_result_obstacle(const CallSite& site) const {
    const ScopeFacts& facts = pass_.facts.of(site.callee);
    const std::optional<std::string> annotation = result_annotation(site.callee);
    if (!annotation) return "its result does not have one type that 'havoc' can give";
    std::string types = *annotation;
    for (const Argument& argument : site.arguments) {
      if (!facts.returns.is_immutable() && facts.aliased.contains(name_of(argument, site))) {
        return "its result may be one of its arguments";
      }
      if (is_mutated(argument, site))
        types += ", " + *declared_type(argument, site).type.annotation();
    }
    NameSet used = free_names(code(types));
    for (const std::string& name : used) {
      if (!site.callee.is_summary() && !pass_.program.is_builtin(name, site.caller)) {
        return fmt::format("'{}' does not name the built-in type here", name);
      }
    }
    return Pass::find_shadowed(used, site.caller);
  }

  [[nodiscard]] Obstacle find_clause_obstacle(const CallSite& site) const {
    const Program& program = pass_.program;
    const Scope& top = program.scopes().front();
    NameSet globals;
    for (const auto* clauses : {&site.callee.contract.pre, &site.callee.contract.post}) {
      for (const ast::Clause& clause : *clauses) {
        if (contains(clause.expression,
                     [](auto& part) { return part.template is<ast::Walrus>(); })) {
          return "its contract assigns a variable";
        }
        globals.merge(free_names(with_old_values_named(clause.expression)));
      }
    }
    for (const ast::Parameter& parameter : site.callee.function->parameters) {
      globals.erase(parameter.name);
      globals.erase("__old__." + parameter.name);
    }
    globals.erase("_");
    globals.erase("__return__");
    for (const std::string& name : globals) {
      const auto& constants = pass_.facts.of(top).constants;
      const bool is_fixed = program.is_constant(name) && constants.contains(name) &&
                            constants.at(name).is_immutable();
      if (name.starts_with("__old__") ||
          !(is_fixed || program.is_builtin(name, top) || program.function_named(name, top))) {
        return fmt::format("its contract depends on '{}', which may change", name);
      }
    }
    return Pass::find_shadowed(globals, site.caller);
  }

  Pass& pass_;
  const std::function<bool(const std::string&)>& is_proved_;
};

}  // namespace

ast::Block apply_contracts(Pass& pass, const std::function<bool(const std::string&)>& is_proved) {
  return ContractExpansion(pass, is_proved).rewrite(pass.program.scopes().front());
}

}  // namespace everypath::transform
