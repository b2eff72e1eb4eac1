#include "transform/program.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>
#include <utility>

#include "syntax/walk.h"

namespace everypath::transform {
namespace {

/// The names that the definitions inside `body` take from around them.
NameSet names_in_inner_scopes(const ast::Block& body) {
  NameSet names;
  ast::walk(body, [&](const ast::Stmt& statement) {
    if (const auto* function = statement.as<ast::FunctionDef>()) {
      NameSet used = free_names(function->body);
      const Bindings own(function->body);
      for (const ast::Parameter& parameter : function->parameters) used.erase(parameter.name);
      std::erase_if(used, [&](const std::string& name) {
        return own.counts.contains(name) && !own.foreign.contains(name);
      });
      names.merge(used);
    } else if (const auto* definition = statement.as<ast::ClassDef>()) {
      names.merge(free_names(definition->body));
    }
    return !ast::is_definition(statement);
  });
  return names;
}

/// The names in the `global` and `nonlocal` statements of `body` and of the scopes inside it.
NameSet foreign_names_below(const ast::Block& body) {
  NameSet names = Bindings(body).foreign;
  ast::walk(body, [&](const ast::Stmt& statement) {
    if (ast::is_definition(statement)) names.merge(Bindings(*blocks(statement).front()).foreign);
    return true;
  });
  return names;
}

Scope make_scope(const ast::Block& body, const ast::FunctionDef* function) {
  Scope scope;
  scope.function = function;
  scope.body = &body;
  const Bindings bindings(body);
  for (const auto& [name, count] : bindings.counts) scope.locals.insert(name);
  if (function) {
    for (const ast::Parameter& parameter : function->parameters)
      scope.locals.insert(parameter.name);
    scope.hidden_globals = scope.locals;
    scope.contract = syntax::read_contract(body);
    if (scope.contract.fault) throw syntax::SyntaxError(*scope.contract.fault);
  }
  scope.captured = names_in_inner_scopes(body);
  scope.untracked = bindings.irregular;
  scope.untracked.merge(foreign_names_below(body));
  const NameSet used = free_names(body);
  for (const char* name : {"dir", "eval", "exec", "globals", "locals", "vars"}) {
    scope.uses_reflection |= used.contains(name) && !scope.locals.contains(name);
  }
  if (bindings.has_star_import) scope.untracked.insert(scope.locals.begin(), scope.locals.end());
  return scope;
}

bool is_plain_function(const ast::FunctionDef& function) {
  bool yields = false;
  for_each_expression(function.body, [&](const ast::Expr& part) {
    yields = yields || part.is<ast::Yield>() || part.is<ast::YieldFrom>();
  });
  return !yields && !function.is_async && function.decorators.empty() &&
         function.type_parameters.empty();
}

/// Whether running `statement` may evaluate an expression that `matches`.
bool holds(const ast::Stmt& statement, const std::function<bool(const ast::Expr&)>& matches) {
  for (const ast::Expr* root : expressions(statement)) {
    if (contains(*root, matches)) return true;
  }
  if (statement.is<ast::FunctionDef>()) return false;
  for (const ast::Block* block : blocks(statement)) {
    for (const ast::Stmt& inner : *block) {
      if (holds(inner, matches)) return true;
    }
  }
  return false;
}

}  // namespace

bool Scope::has_parameter(const std::string& name) const {
  return function && std::any_of(function->parameters.begin(), function->parameters.end(),
                                 [&](const ast::Parameter& own) { return own.name == name; });
}

Program::Program(const ast::Module& module)
    : globals_(module.body), rebound_globals_(foreign_names_below(module.body)) {
  const Scope& top = scopes_.emplace_back(make_scope(module.body, nullptr));
  for (std::size_t position = 0; position < module.body.size(); ++position) {
    const ast::Stmt& statement = module.body[position];
    add_scopes(statement, top, position, /*in_class=*/false);
    if (holds(statement, [](const ast::Expr& part) { return part.is<ast::Call>(); })) {
      running_.push_back(&statement);
    }
  }
  find_fixed_globals(module.body);
  for_each_expression(module.body, [&](const ast::Expr& part) {
    if (const auto* name = part.as<ast::Name>()) mentioned_.insert(name->id);
    if (const auto* attribute = part.as<ast::Attribute>()) mentioned_.insert(attribute->name);
  });
}

void Program::add_scopes(const ast::Stmt& statement, const Scope& outer, std::size_t position,
                         bool in_class) {
  const Scope* owner = &outer;
  if (const auto* function = statement.as<ast::FunctionDef>()) {
    Scope& scope = scopes_.emplace_back(make_scope(function->body, function));
    scope.position = position;
    scope.is_method = in_class || outer.is_method;
    scope.is_nested = outer.function != nullptr;
    scope.hidden_globals.insert(outer.hidden_globals.begin(), outer.hidden_globals.end());
    by_function_[function] = owner = &scope;
    if (!in_class && !scope.is_nested) definitions_[function->name] = &scope;
    defines_truth_ |= function->name == "__bool__" || function->name == "__len__";
  }
  for (const ast::Block* block : blocks(statement)) {
    for (const ast::Stmt& inner : *block) {
      add_scopes(inner, *owner, position, in_class || statement.is<ast::ClassDef>());
    }
  }
}

void Program::find_fixed_globals(const ast::Block& body) {
  const auto is_fixed = [&](const std::string& name) {
    return globals_.counts[name] == 1 && !rebound_globals_.contains(name) &&
           !globals_.has_star_import;
  };
  for (const ast::Stmt& statement : body) {
    if (const auto* function = statement.as<ast::FunctionDef>()) {
      if (is_fixed(function->name) && is_plain_function(*function)) {
        functions_[function->name] = &scope_of(*function);
      }
    } else if (const auto* from = statement.as<ast::ImportFrom>();
               from && from->module == "typing") {
      for (const ast::ImportedName& item : from->names) {
        if (item.alias.empty() && is_fixed(item.name)) from_typing_.insert(item.name);
      }
    } else if (statement.is<ast::Assign>() || statement.is<ast::AnnAssign>()) {
      const Bindings bindings({statement});
      for (const auto& [name, count] : bindings.counts) {
        if (is_fixed(name) && !globals_.irregular.contains(name)) constants_.insert(name);
      }
    }
  }
}

const Scope& Program::scope_of(const ast::FunctionDef& function) const {
  return *by_function_.at(&function);
}

const Scope* Program::definition_of(const std::string& name, const Scope& user) const {
  const auto found = definitions_.find(name);
  return found == definitions_.end() || user.hidden_globals.contains(name) ? nullptr
                                                                           : found->second;
}

bool Program::runs_code_before(const Scope& function) const {
  return !running_.empty() && running_.front() < scopes_.front().body->data() + function.position;
}

const Scope* Program::function_named(const std::string& name, const Scope& user) const {
  const auto found = functions_.find(name);
  return found == functions_.end() || user.hidden_globals.contains(name) ? nullptr : found->second;
}

const Scope* Program::callee_of(const ast::Expr& call, const Scope& user) const {
  const auto* node = call.as<ast::Call>();
  const auto* name = node ? node->callee->as<ast::Name>() : nullptr;
  const Scope* callee = name ? function_named(name->id, user) : nullptr;
  if (!callee) return nullptr;

  // Top-level code that runs before the definition must not be able to get to the call.
  const ast::Stmt* top = scopes_.front().body->data();
  const auto is_this_call = [&](const ast::Expr& part) { return &part == &call; };
  for (const ast::Stmt* statement : running_) {
    if (statement >= top + callee->position) break;
    if (user.function ? statement >= top + user.position : holds(*statement, is_this_call)) {
      return nullptr;
    }
  }
  return callee;
}

bool Program::is_builtin(const std::string& name, const Scope& user) const {
  return !user.hidden_globals.contains(name) && !globals_.counts.contains(name) &&
         !rebound_globals_.contains(name) && !globals_.has_star_import;
}

/// The built-in type that an annotation names, directly or through `typing`.
std::string Program::type_name(const ast::Expr& annotation, const Scope& user) const {
  const auto* name = annotation.as<ast::Name>();
  if (!name) return {};
  if (is_builtin(name->id, user)) return name->id;
  if (!from_typing_.contains(name->id)) return {};
  return name->id == "List" ? "list" : (name->id == "Tuple" ? "tuple" : name->id);
}

Declared Program::declared(const ast::Expr& annotation, const Scope& user) const {
  using enum Type::Kind;
  if (annotation.is<ast::None>()) return {kNone, true};
  if (const auto* either = annotation.as<ast::Binary>()) {
    return {declared(*either->left, user).type.join(declared(*either->right, user).type)};
  }
  const auto* generic = annotation.as<ast::Subscript>();
  const std::string name = type_name(generic ? *generic->object : annotation, user);
  for (const auto& [spelling, kind] :
       {std::pair{"int", kInt}, {"bool", kBool}, {"float", kFloat}, {"str", kStr}}) {
    if (name == spelling) return {kind, true};
  }

  Declared item{generic ? kNever : kInt, true};
  bool is_open = !generic;  // a tuple of any length
  if (generic) {
    const ast::Expr& index = *generic->index;
    for (const ast::Expr* part : index.is<ast::Tuple>() ? children(index) : std::vector{&index}) {
      is_open = part->is<ast::Ellipsis>();
      if (is_open) break;
      const Declared next = declared(*part, user);
      item = {item.type.join(next.type), next.is_exact};
    }
  }
  if (name == "list") return {Type::list_of(item.type), item.is_exact && item.type.is_immutable()};
  if (name == "tuple") {
    return {Type::tuple_of(item.type), item.is_exact && is_open && item.type.is_immutable()};
  }
  for (const char* other : {"dict", "set", "frozenset", "bytes", "Dict", "Set", "Optional"}) {
    if (name == other) return {item.type.join(kData)};
  }
  return {};
}

Declared Program::declared(const ast::Parameter& parameter, const Scope& owner) const {
  using Kind = ast::Parameter::Kind;
  if (!parameter.annotation || parameter.kind == Kind::kVarPositional ||
      parameter.kind == Kind::kVarKeyword) {
    return {};
  }
  const Declared written =
      declared(*parameter.annotation, owner.is_nested ? owner : scopes_.front());
  // The items of a bare `tuple` or `list` are guessed from examples, where there are any.
  const bool is_bare =
      parameter.annotation->is<ast::Name>() && written.type.kind() >= Type::Kind::kTuple;
  if (is_bare && (parameter.default_value || !syntax::doctest_calls(*owner.body).empty())) {
    return {written.type.join(Type::Kind::kData)};
  }
  return written;
}

Catching Program::catching(const ast::Expr& classes, const Scope& user) const {
  const bool is_wide = contains(classes, [&](const ast::Expr& part) {
    const auto* name = part.as<ast::Name>();
    if (!name) return !part.is<ast::Tuple>();
    return !is_builtin(name->id, user) || name->id == "AssertionError" ||
           name->id.ends_with("Exception");
  });
  return is_wide ? Catching::kAnything : Catching::kNotAssertions;
}

std::optional<std::vector<Argument>> bind_arguments(const ast::Call& call,
                                                    const ast::FunctionDef& callee) {
  using Kind = ast::Parameter::Kind;
  const std::vector<ast::Parameter>& parameters = callee.parameters;
  std::vector<Argument> arguments;
  std::vector<bool> is_given(parameters.size());
  for (const ast::Expr& value : call.arguments) {
    const std::size_t index = arguments.size();
    if (value.is<ast::Starred>() || index == parameters.size() ||
        parameters[index].kind > Kind::kPositionalOrKeyword) {
      return std::nullopt;
    }
    is_given[index] = true;
    arguments.push_back({index, &value});
  }
  for (const ast::Keyword& keyword : call.keywords) {
    std::size_t index = 0;
    while (index < parameters.size() && parameters[index].name != keyword.name) ++index;
    if (index == parameters.size() || is_given[index] ||
        parameters[index].kind == Kind::kPositionalOnly) {
      return std::nullopt;
    }
    is_given[index] = true;
    arguments.push_back({index, &*keyword.value});
  }
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const ast::Parameter& parameter = parameters[index];
    if (parameter.kind == Kind::kVarPositional || parameter.kind == Kind::kVarKeyword) {
      return std::nullopt;
    }
    if (is_given[index]) continue;
    if (!parameter.default_value || !is_literal(*parameter.default_value)) return std::nullopt;
    arguments.push_back({index, &*parameter.default_value});
  }
  return arguments;
}

bool is_literal(const ast::Expr& expression) {
  if (const auto* unary = expression.as<ast::Unary>()) {
    return unary->op == ast::UnaryOp::kNegate &&
           (unary->operand->is<ast::Int>() || unary->operand->is<ast::Float>());
  }
  if (const auto* tuple = expression.as<ast::Tuple>()) {
    return std::all_of(tuple->items.begin(), tuple->items.end(), is_literal);
  }
  return expression.is<ast::None>() || expression.is<ast::Bool>() || expression.is<ast::Int>() ||
         expression.is<ast::Float>() || expression.is<ast::Str>();
}

bool is_builtin_exception(const std::string& name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"ArithmeticError", "AssertionError", "AttributeError", "BaseException", "Exception",
       "IndexError", "KeyError", "LookupError", "NameError", "NotImplementedError", "OverflowError",
       "RuntimeError", "StopIteration", "TypeError", "ValueError", "ZeroDivisionError"});
  return std::binary_search(kNames.begin(), kNames.end(), name);
}

}  // namespace everypath::transform
