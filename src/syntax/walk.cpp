#include "syntax/walk.h"

#include <concepts>
#include <type_traits>
#include <utility>
#include <variant>

namespace everypath::ast {
namespace {

/// Gathers the nearest expressions in the parts that it is given.
class ExpressionCollector {
 public:
  std::vector<const Expr*> found;

  void operator()(const JoinedStr& node) { add(node.parts); }
  void operator()(const Interpolation& node) { add(node.value, node.format); }
  void operator()(const Tuple& node) { add(node.items); }
  void operator()(const List& node) { add(node.items); }
  void operator()(const Set& node) { add(node.items); }
  void operator()(const Dict& node) { add(node.items); }
  void operator()(const Starred& node) { add(node.value); }
  void operator()(const Comprehension& node) { add(node.clauses, node.element, node.value); }
  void operator()(const Unary& node) { add(node.operand); }
  void operator()(const Binary& node) { add(node.left, node.right); }
  void operator()(const Logical& node) { add(node.operands); }
  void operator()(const Compare& node) { add(node.operands); }
  void operator()(const Conditional& node) { add(node.condition, node.then, node.otherwise); }
  void operator()(const Walrus& node) { add(node.value, node.target); }
  void operator()(const Attribute& node) { add(node.object); }
  void operator()(const Subscript& node) { add(node.object, node.index); }
  void operator()(const Slice& node) { add(node.lower, node.upper, node.step); }
  void operator()(const Call& node) { add(node.callee, node.arguments, node.keywords); }
  void operator()(const Lambda& node) { add(node.parameters, node.body); }
  void operator()(const Await& node) { add(node.value); }
  void operator()(const Yield& node) { add(node.value); }
  void operator()(const YieldFrom& node) { add(node.value); }

  void operator()(const ExprStmt& node) { add(node.value); }
  void operator()(const Assign& node) { add(node.value, node.targets); }
  void operator()(const AugAssign& node) { add(node.target, node.value); }
  void operator()(const AnnAssign& node) { add(node.value, node.target, node.annotation); }
  void operator()(const Delete& node) { add(node.targets); }
  void operator()(const Return& node) { add(node.value); }
  void operator()(const Raise& node) { add(node.exception, node.cause); }
  void operator()(const Assert& node) { add(node.condition, node.message); }
  void operator()(const TypeAlias& node) { add(node.type_parameters, node.value); }
  void operator()(const If& node) { add(node.condition); }
  void operator()(const While& node) { add(node.condition, node.invariants, node.measures); }
  void operator()(const For& node) { add(node.iterable, node.target, node.invariants); }
  void operator()(const Try& node) { add(node.handlers); }
  void operator()(const With& node) { add(node.items); }
  void operator()(const Match& node) { add(node.subject, node.cases); }
  void operator()(const FunctionDef& node) {
    add(node.decorators, node.type_parameters, node.parameters, node.returns);
  }
  void operator()(const ClassDef& node) {
    add(node.decorators, node.type_parameters, node.bases, node.keywords);
  }
  void operator()(const Havoc& node) { add(node.target, node.annotation); }
  void operator()(const Assume& node) { add(node.condition); }
  void operator()(const MethodFrame& node) { add(node.result); }
  void operator()(const LoopScope& node) { add(node.invariant); }

  /// Listed by name, so that a new kind of node does not compile until it has its place here.
  template <typename Leaf>
    requires(std::is_empty_v<Leaf> || std::same_as<Leaf, Bool> || std::same_as<Leaf, Int> ||
             std::same_as<Leaf, Float> || std::same_as<Leaf, Imaginary> ||
             std::same_as<Leaf, Bytes> || std::same_as<Leaf, Str> ||
             std::same_as<Leaf, NamedCharacter> || std::same_as<Leaf, Name> ||
             std::same_as<Leaf, Global> || std::same_as<Leaf, Nonlocal> ||
             std::same_as<Leaf, Import> || std::same_as<Leaf, ImportFrom>)
  void operator()(const Leaf& /*node*/) {}

 private:
  template <typename... Parts>
  void add(const Parts&... parts) {
    (add_part(parts), ...);
  }
  template <typename Part>
  void add_part(const std::vector<Part>& parts) {
    for (const Part& part : parts) add_part(part);
  }
  void add_part(const Expr& part) { found.push_back(&part); }
  void add_part(const Box<Expr>& part) {
    if (part) add_part(*part);
  }
  void add_part(const DictItem& part) { add(part.key, part.value); }
  void add_part(const ForClause& part) { add(part.iterable, part.target, part.conditions); }
  void add_part(const Keyword& part) { add(part.value); }
  void add_part(const Parameter& part) { add(part.default_value, part.annotation); }
  void add_part(const TypeParameter& part) { add(part.bound, part.default_value); }
  void add_part(const Clause& part) { add(part.expression); }
  void add_part(const Handler& part) { add(part.type); }
  void add_part(const WithItem& part) { add(part.manager, part.target); }
  void add_part(const Case& part) { add(part.pattern, part.guard); }
  void add_part(const Pattern& part) { add(part.values, part.children); }
};

template <typename Node>
std::vector<const Block*> blocks_of(const Node& node) {
  std::vector<const Block*> found;
  if constexpr (requires { node.body; }) found.push_back(&node.body);
  if constexpr (requires { node.handlers; }) {
    for (const Handler& handler : node.handlers) found.push_back(&handler.body);
  }
  if constexpr (requires { node.cases; }) {
    for (const Case& branch : node.cases) found.push_back(&branch.body);
  }
  if constexpr (requires { node.orelse; }) found.push_back(&node.orelse);
  if constexpr (requires { node.finally; }) found.push_back(&node.finally);
  return found;
}

/// For the parts of a node that the caller may change.
template <typename T>
std::vector<T*> without_const(const std::vector<const T*>& parts) {
  std::vector<T*> result;
  result.reserve(parts.size());
  for (const T* part : parts) result.push_back(const_cast<T*>(part));
  return result;
}

}  // namespace

std::vector<const Expr*> children(const Expr& expression) {
  ExpressionCollector collector;
  std::visit(collector, expression.node);
  return std::move(collector.found);
}

std::vector<const Expr*> expressions(const Stmt& statement) {
  ExpressionCollector collector;
  std::visit(collector, statement.node);
  return std::move(collector.found);
}

std::vector<const Block*> blocks(const Stmt& statement) {
  return std::visit([](const auto& node) { return blocks_of(node); }, statement.node);
}

std::vector<Expr*> children(Expr& expression) {
  return without_const(children(std::as_const(expression)));
}

std::vector<Expr*> expressions(Stmt& statement) {
  return without_const(expressions(std::as_const(statement)));
}

std::vector<Block*> blocks(Stmt& statement) {
  return without_const(blocks(std::as_const(statement)));
}

bool is_definition(const Stmt& statement) {
  return statement.is<FunctionDef>() || statement.is<ClassDef>();
}

const std::vector<Expr>* unpacked_items(const Expr& expression) {
  if (const auto* tuple = expression.as<Tuple>()) return &tuple->items;
  if (const auto* list = expression.as<List>()) return &list->items;
  return nullptr;
}

void walk(const Expr& root, const std::function<bool(const Expr&)>& visit) {
  if (!visit(root)) return;
  for (const Expr* child : children(root)) walk(*child, visit);
}

void walk(const Block& root, const std::function<bool(const Stmt&)>& visit) {
  for (const Stmt& statement : root) {
    if (!visit(statement)) continue;
    for (const Block* block : blocks(statement)) walk(*block, visit);
  }
}

void rewrite(Expr& root, const std::function<bool(Expr&)>& visit) {
  if (!visit(root)) return;
  for (Expr* child : children(root)) rewrite(*child, visit);
}

void rewrite(Block& root, const std::function<bool(Stmt&)>& visit) {
  for (Stmt& statement : root) {
    if (!visit(statement)) continue;
    for (Block* block : blocks(statement)) rewrite(*block, visit);
  }
}

}  // namespace everypath::ast
