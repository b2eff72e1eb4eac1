#include "lower/scopes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include "support/function_ref.h"
#include "support/mangling.h"
#include "syntax/source.h"
#include "syntax/walk.h"

namespace everypath::lowering {
namespace {

/// Whether it may be a call of a built-in that reads the variables of its caller.
bool may_introspect(const ast::Call& call) {
  const auto* name = call.callee->as<ast::Name>();
  if (!name) return false;
  if (name->id == "eval" || name->id == "exec") return true;
  return call.arguments.empty() &&
         (name->id == "locals" || name->id == "vars" || name->id == "dir");
}

bool is_cell_of_class(std::string_view name) {
  return name == kClassCell || name == kNamespaceCell || name == kReachedAnnotations;
}

/// Reads the text of one scope, and takes in the findings for the scopes nested in it.
class NameCollector {
 public:
  enum class Kind : std::uint8_t { kModule, kFunction, kClass, kComprehension, kAnnotation };

  NameCollector(Scopes& scopes, Kind kind, std::string_view owner)
      : scopes_(scopes), kind_(kind), owner_(owner) {}

  void parameters(const std::vector<ast::Parameter>& list) {
    for (const ast::Parameter& parameter : list) {
      parameters_.insert(mangled(owner_, parameter.name));
      bind(parameter.name);
    }
  }

  void bind(std::string_view name) {
    scope_.bound.try_emplace(mangled(owner_, name), scope_.bound.size());
  }

  void block(const ast::Block& body) {
    for (const ast::Stmt& statement : body) {
      span_ = statement.span;
      std::visit([&](const auto& node) { visit(node, statement); }, statement.node);
    }
  }

  void target(const ast::Expr& expr, bool deletes = false) {
    if (const auto* name = expr.as<ast::Name>()) {
      deletes ? unbind(name->id) : bind(name->id);
    } else if (expr.is<ast::Tuple>() || expr.is<ast::List>() || expr.is<ast::Starred>()) {
      for (const ast::Expr* item : ast::children(expr)) target(*item, deletes);
    } else {
      use(expr);
    }
  }

  void use(const ast::Expr& root) {
    ast::walk(root, [this](const ast::Expr& expr) { return enter(expr); });
  }

  void use_name(std::string_view name) { used_.insert(mangled(owner_, name)); }
  void note_await() { scope_.awaits = true; }

  /// For a class or module: the function that evaluates the annotations in its body.
  void defer_annotations(const ast::Block& body) {
    if (scopes_.annotations() != Annotations::kOnDemand) return;
    const std::vector<const ast::AnnAssign*> assignments = annotated_assignments(body);
    if (assignments.empty()) return;
    annotation_scope(&body, [&](NameCollector& inner) {
      inner.use_name(kReachedAnnotations);
      for (const ast::AnnAssign* assignment : assignments) inner.use(assignment->annotation);
    });
  }

  void contract(syntax::Contract clauses) {
    for (const auto* list : {&clauses.pre, &clauses.post, &clauses.raises, &clauses.inv}) {
      mention(*list);
    }
    scope_.contract = std::move(clauses);
  }

  Scope finish() {
    for (const std::string& name : scope_.globals) scope_.bound.erase(name);
    for (const auto& [name, span] : scope_.nonlocals) {
      scope_.bound.erase(name);
      scope_.free.insert(name);
    }
    for (const NameSet* names : {&used_, &mentioned_}) {
      for (const std::string& name : *names) {
        if (!settles(name)) scope_.free.insert(name);
      }
    }
    for (const std::string& name : scope_.captured) {
      const bool stops = kind_ == Kind::kClass ? is_cell_of_class(name) : settles(name);
      if (!stops) scope_.free.insert(name);
    }
    return std::move(scope_);
  }

 private:
  [[noreturn]] static void reject(Span span, const char* format, std::string_view name) {
    throw syntax::SyntaxError(span, fmt::format(fmt::runtime(format), name));
  }

  [[nodiscard]] bool settles(const std::string& name) const {
    return scope_.bound.contains(name) || scope_.globals.contains(name);
  }

  void unbind(std::string_view name) {
    bind(name);
    scope_.deleted.insert(mangled(owner_, name));
  }

  void use(const ast::Box<ast::Expr>& optional) {
    if (optional) use(*optional);
  }

  void defaults(const std::vector<ast::Parameter>& list) {
    for (const ast::Parameter& parameter : list) use(parameter.default_value);
  }

  void capture(const Scope& inner) { scope_.captured.insert(inner.free.begin(), inner.free.end()); }

  void annotation_scope(const void* key, FunctionRef<void(NameCollector&)> read) {
    NameCollector inner(scopes_, Kind::kAnnotation, owner_);
    inner.span_ = span_;
    inner.scope_.sees_class = kind_ == Kind::kClass || scope_.sees_class;
    if (inner.scope_.sees_class) inner.use_name(kNamespaceCell);
    read(inner);
    if (inner.scope_.yields || inner.scope_.awaits || !inner.scope_.walrus.empty())
      reject(span_, "{} cannot be used within an annotation scope", "'yield', 'await' and ':='");
    capture(scopes_.add_annotation_scope(key, inner.finish()));
  }

  void use_on_demand(const ast::Expr& expr) {
    annotation_scope(&expr, [&](NameCollector& inner) { inner.use(expr); });
  }

  /// Has `read` see the type parameters, in a scope of their own if there are any.
  void with_type_parameters(const std::vector<ast::TypeParameter>& list,
                            FunctionRef<void(NameCollector&)> read) {
    if (list.empty()) return read(*this);
    annotation_scope(&list, [&](NameCollector& inner) {
      for (const ast::TypeParameter& parameter : list) {
        inner.bind(parameter.name);
        if (parameter.bound) inner.use_on_demand(*parameter.bound);
        if (parameter.default_value) inner.use_on_demand(*parameter.default_value);
      }
      inner.bind(kTypeParameters);
      read(inner);
    });
  }

  void annotations(const ast::FunctionDef& function) {
    const auto read = [&](NameCollector& names) {
      for (const ast::Parameter& parameter : function.parameters) names.use(parameter.annotation);
      names.use(function.returns);
    };
    if (scopes_.annotations() == Annotations::kAtOnce) read(*this);
    if (scopes_.annotations() == Annotations::kOnDemand && ast::is_annotated(function))
      annotation_scope(&function.parameters, read);
  }

  /// A clause gets its variables as arguments, so even its closures capture nothing here.
  void mention(const std::vector<ast::Clause>& clauses) {
    for (const ast::Clause& clause : clauses) {
      mentioned_.merge(scopes_.of_expression(clause.expression, nullptr, owner_).free);
    }
  }

  /// Returns whether the children of `expr` belong to this scope.
  bool enter(const ast::Expr& expr) {
    if (const auto* name = expr.as<ast::Name>()) {
      used_.insert(mangled(owner_, name->id));
      if (name->id == "super" && (kind_ == Kind::kFunction || kind_ == Kind::kComprehension))
        use_name(kClassCell);
    } else if (const auto* call = expr.as<ast::Call>()) {
      if (may_introspect(*call)) scope_.introspects = true;
    } else if (expr.is<ast::Await>()) {
      scope_.awaits = true;
    } else if (const auto* walrus = expr.as<ast::Walrus>()) {
      use(*walrus->value);
      assign_in_expression(mangled(owner_, walrus->target->as<ast::Name>()->id), expr.span);
      return false;
    } else if (const auto* lambda = expr.as<ast::Lambda>()) {
      defaults(lambda->parameters);
      capture(scopes_.of(*lambda, owner_));
      return false;
    } else if (const auto* comprehension = expr.as<ast::Comprehension>()) {
      nest(*comprehension, expr.span);
      return false;
    } else if (expr.is<ast::Yield>() || expr.is<ast::YieldFrom>()) {
      scope_.yields = true;
    }
    return true;
  }

  void assign_in_expression(const std::string& name, Span span) {
    scope_.walrus.insert(name);
    if (kind_ != Kind::kComprehension) {
      scope_.bound.try_emplace(name, scope_.bound.size());
    } else if (scope_.bound.contains(name)) {
      reject(span, "assignment expression cannot rebind comprehension iteration variable '{}'",
             name);
    } else {
      used_.insert(name);
    }
  }

  void nest(const ast::Comprehension& comprehension, Span span) {
    use(*comprehension.clauses.front().iterable);
    const Scope& inner = scopes_.of(comprehension, owner_);
    for (const std::string& name : inner.walrus) assign_in_expression(name, span);
    const bool is_generator = comprehension.kind == ast::Comprehension::Kind::kGenerator;
    if (inner.awaits && !is_generator) scope_.awaits = true;
    if (inner.introspects && !is_generator) scope_.introspects = true;
    if (is_generator || kind_ == Kind::kClass) {
      capture(inner);
      return;
    }
    // The others run in this frame, so only the closures in them need cells.
    for (const std::string& name : inner.free) {
      (inner.captured.contains(name) ? scope_.captured : mentioned_).insert(name);
    }
  }

  void pattern(const ast::Pattern& node) {
    for (const ast::Expr& value : node.values) use(value);
    for (const ast::Pattern& child : node.children) pattern(child);
    if (!node.name.empty()) bind(node.name);
  }

  void declare(const std::string& name, std::string_view keyword) {
    const char* fault = nullptr;
    if (parameters_.contains(name)) {
      fault = "name '{}' is parameter and {}";
    } else if (used_.contains(name)) {
      fault = "name '{}' is used prior to {} declaration";
    } else if (scope_.bound.contains(name)) {
      fault = "name '{}' is assigned to before {} declaration";
    } else if (scope_.globals.contains(name) && scope_.nonlocals.contains(name)) {
      fault = "name '{}' is nonlocal and global";
    }
    if (fault) throw syntax::SyntaxError(span_, fmt::format(fmt::runtime(fault), name, keyword));
  }

  void nested_blocks(const ast::Stmt& statement) {
    for (const ast::Block* body : ast::blocks(statement)) block(*body);
  }

  /// The statements that bind nothing themselves.
  template <typename Node>
  void visit(const Node& /*node*/, const ast::Stmt& statement) {
    if (statement.is<ast::Assert>()) scope_.asserts = true;
    for (const ast::Expr* expr : ast::expressions(statement)) use(*expr);
    nested_blocks(statement);
  }

  void visit(const ast::Assign& node, const ast::Stmt& /*statement*/) {
    use(node.value);
    for (const ast::Expr& expr : node.targets) target(expr);
  }

  void visit(const ast::AugAssign& node, const ast::Stmt& /*statement*/) {
    target(node.target);
    use(node.value);
  }

  void visit(const ast::AnnAssign& node, const ast::Stmt& /*statement*/) {
    const auto* name = node.target.as<ast::Name>();
    if (name && node.is_simple && kind_ != Kind::kModule) {
      const std::string id = mangled(owner_, name->id);
      if (scope_.globals.contains(id)) reject(span_, "annotated name '{}' can't be global", id);
      if (scope_.nonlocals.contains(id)) reject(span_, "annotated name '{}' can't be nonlocal", id);
    }
    if (!name || node.is_simple || node.value) target(node.target);
    use(node.value);
    if (kind_ != Kind::kFunction && scopes_.annotations() == Annotations::kAtOnce)
      use(node.annotation);
  }

  void visit(const ast::Delete& node, const ast::Stmt& /*statement*/) {
    for (const ast::Expr& expr : node.targets) target(expr, /*deletes=*/true);
  }

  void visit(const ast::Global& node, const ast::Stmt& /*statement*/) {
    for (const std::string& name : node.names) {
      declare(*scope_.globals.insert(mangled(owner_, name)).first, "global");
    }
  }

  void visit(const ast::Nonlocal& node, const ast::Stmt& /*statement*/) {
    for (const std::string& name : node.names) {
      declare(scope_.nonlocals.try_emplace(mangled(owner_, name), span_).first->first, "nonlocal");
    }
  }

  void visit(const ast::Import& node, const ast::Stmt& /*statement*/) {
    for (const ast::ImportedName& item : node.names) bind(item.bound_name());
  }

  void visit(const ast::ImportFrom& node, const ast::Stmt& /*statement*/) {
    for (const ast::ImportedName& item : node.names) bind(item.bound_name());
  }

  void visit(const ast::TypeAlias& node, const ast::Stmt& /*statement*/) {
    with_type_parameters(node.type_parameters,
                         [&](NameCollector& names) { names.use_on_demand(node.value); });
    bind(node.name);
  }

  void visit(const ast::While& node, const ast::Stmt& statement) {
    use(node.condition);
    mention(node.invariants);
    mention(node.measures);
    nested_blocks(statement);
  }

  void visit(const ast::For& node, const ast::Stmt& statement) {
    use(node.iterable);
    target(node.target);
    mention(node.invariants);
    nested_blocks(statement);
  }

  void visit(const ast::Try& node, const ast::Stmt& /*statement*/) {
    block(node.body);
    block(node.orelse);
    for (const ast::Handler& handler : node.handlers) {
      use(handler.type);
      if (!handler.name.empty()) unbind(handler.name);
      block(handler.body);
    }
    block(node.finally);
  }

  void visit(const ast::With& node, const ast::Stmt& /*statement*/) {
    for (const ast::WithItem& item : node.items) {
      use(item.manager);
      if (item.target) target(*item.target);
    }
    block(node.body);
  }

  void visit(const ast::Match& node, const ast::Stmt& /*statement*/) {
    use(node.subject);
    for (const ast::Case& option : node.cases) {
      pattern(option.pattern);
      use(option.guard);
      block(option.body);
    }
  }

  void visit(const ast::FunctionDef& node, const ast::Stmt& /*statement*/) {
    for (const ast::Expr& decorator : node.decorators) use(decorator);
    defaults(node.parameters);
    with_type_parameters(node.type_parameters, [&](NameCollector& names) {
      names.annotations(node);
      names.capture(scopes_.of(node, owner_));
    });
    bind(node.name);
  }

  void visit(const ast::ClassDef& node, const ast::Stmt& /*statement*/) {
    for (const ast::Expr& decorator : node.decorators) use(decorator);
    with_type_parameters(node.type_parameters, [&](NameCollector& names) {
      for (const ast::Expr& base : node.bases) names.use(base);
      for (const ast::Keyword& keyword : node.keywords) names.use(keyword.value);
      names.capture(scopes_.of(node));
    });
    bind(node.name);
  }

  void visit(const ast::Havoc& node, const ast::Stmt& /*statement*/) {
    use(node.annotation);
    // With no type it binds nothing new, so whose variable it names stays as it is.
    node.annotation ? target(node.target) : use(node.target);
  }

  void visit(const ast::MethodFrame& node, const ast::Stmt& /*statement*/) {
    target(node.result);
    block(node.body);
  }

  Scopes& scopes_;
  Kind kind_;
  std::string_view owner_;
  Span span_;  // of the statement being read
  Scope scope_;
  NameSet parameters_;
  NameSet used_;
  NameSet mentioned_;  // like `used_`, but a later declaration is no fault
};

}  // namespace

std::vector<const ast::AnnAssign*> annotated_assignments(const ast::Block& body) {
  std::vector<const ast::AnnAssign*> found;
  ast::walk(body, [&](const ast::Stmt& statement) {
    if (const auto* assignment = statement.as<ast::AnnAssign>()) found.push_back(assignment);
    return !ast::is_definition(statement);
  });
  return found;
}

const Scope* Scopes::find(const void* node) const {
  const auto found = known_.find(node);
  return found == known_.end() ? nullptr : &found->second;
}

NameSet Scopes::declared_globals() const {
  NameSet names;
  for (const auto& [node, scope] : known_) names.insert(scope.globals.begin(), scope.globals.end());
  return names;
}

const Scope& Scopes::of(const ast::Module& module) {
  if (const Scope* scope = find(&module)) return *scope;
  NameCollector names(*this, NameCollector::Kind::kModule, "");
  names.block(module.body);
  names.defer_annotations(module.body);
  return known_[&module] = names.finish();
}

const Scope& Scopes::of(const ast::FunctionDef& function, std::string_view owner) {
  if (const Scope* scope = find(&function)) return *scope;
  NameCollector names(*this, NameCollector::Kind::kFunction, owner);
  names.parameters(function.parameters);
  if (reads_contracts_) names.contract(syntax::read_contract(function.body));
  names.block(function.body);
  if (function.skipped && function.skipped->names_class) names.use_name(kClassCell);
  Scope scope = names.finish();
  if (function.skipped) scope.yields = function.skipped->yields;
  return known_[&function] = std::move(scope);
}

const Scope& Scopes::of(const ast::ClassDef& definition) {
  if (const Scope* scope = find(&definition)) return *scope;
  NameCollector names(*this, NameCollector::Kind::kClass, definition.name);
  for (const char* name : {"__module__", "__qualname__", "__doc__", "__annotations__"}) {
    names.bind(name);
  }
  if (reads_contracts_) names.contract(syntax::read_class_contract(definition.body));
  if (!definition.type_parameters.empty()) names.use_name(kTypeParameters);
  names.block(definition.body);
  names.defer_annotations(definition.body);
  return known_[&definition] = names.finish();
}

const Scope& Scopes::of(const ast::Lambda& lambda, std::string_view owner) {
  if (const Scope* scope = find(&lambda)) return *scope;
  NameCollector names(*this, NameCollector::Kind::kFunction, owner);
  names.parameters(lambda.parameters);
  names.use(*lambda.body);
  return known_[&lambda] = names.finish();
}

const Scope& Scopes::of(const ast::Comprehension& comprehension, std::string_view owner) {
  if (const Scope* scope = find(&comprehension)) return *scope;
  NameCollector names(*this, NameCollector::Kind::kComprehension, owner);
  for (const ast::ForClause& clause : comprehension.clauses) names.target(*clause.target);
  for (const ast::ForClause& clause : comprehension.clauses) {
    if (clause.is_async) names.note_await();
    if (&clause != &comprehension.clauses.front()) names.use(*clause.iterable);
    for (const ast::Expr& condition : clause.conditions) names.use(condition);
  }
  names.use(*comprehension.element);
  if (comprehension.value) names.use(*comprehension.value);
  return known_[&comprehension] = names.finish();
}

Scope Scopes::of_expression(const ast::Expr& body, const ast::Expr* target,
                            std::string_view owner) {
  NameCollector names(*this, NameCollector::Kind::kFunction, owner);
  if (target) names.target(*target);
  names.use(body);
  return names.finish();
}

}  // namespace everypath::lowering
