// The tree in the form of Python's module `ast`. A node has the fields of the newest version.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "lower/expressions/expressions.h"
#include "lower/lower.h"
#include "support/override.h"
#include "support/utf8.h"
#include "syntax/parser.h"
#include "syntax/tokens/characters.h"
#include "syntax/tokens/token.h"

namespace everypath {
namespace {

std::string_view operator_class(BinaryOp op) {
  // clang-format off
  constexpr auto kClasses = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"+", "Add"}, {"-", "Sub"}, {"*", "Mult"}, {"@", "MatMult"}, {"/", "Div"}, {"%", "Mod"},
      {"**", "Pow"}, {"<<", "LShift"}, {">>", "RShift"}, {"|", "BitOr"}, {"^", "BitXor"},
      {"&", "BitAnd"}, {"//", "FloorDiv"}});
  // clang-format on
  return std::ranges::find(kClasses, std::string_view(symbol_of(op)),
                           &decltype(kClasses)::value_type::first)
      ->second;
}

template <typename Enum, typename... Names>
std::string_view class_for(Enum value, Names... names) {
  return std::array<std::string_view, sizeof...(Names)>{names...}.at(
      static_cast<std::size_t>(value));
}

class TreeExporter {
 public:
  explicit TreeExporter(const syntax::Source& source) : source_(source) {}

  std::vector<ir::TreeItem> run(const ast::Block& body, ir::Snippet::Mode mode) && {
    if (mode == ir::Snippet::Mode::kExpression) {
      node("Expression", {}, body.front().as<ast::ExprStmt>()->value);
    } else {
      node(mode == ir::Snippet::Mode::kStatements ? "Module" : "Interactive", {}, body,
           ast::Block());
    }
    return std::move(items_);
  }

 private:
  /// A node without fields, such as an operator.
  struct Leaf {
    std::string_view name;
  };
  /// An expression that is assigned to or deleted.
  template <typename Part>
  struct Target {
    const Part& part;
    Leaf context;
  };
  template <typename Part>
  static Target<Part> stored(const Part& part) {
    return {part, {"Store"}};
  }

  template <typename... Fields>
  void node(std::string_view name, Span span, const Fields&... fields) {
    (add(fields), ...);
    items_.push_back({ir::TreeItem::Kind::kNode,
                      {},
                      sizeof...(Fields),
                      name,
                      {span.line, offset(span.line, span.column), span.end_line,
                       offset(span.end_line, span.end_column)}});
  }

  /// A field that lists what `add_one` adds for each item.
  template <typename Range, typename Add>
  auto each(const Range& range, Add add_one) {
    return [this, &range, add_one] {
      for (const auto& item : range) add_one(item);
      items_.push_back({ir::TreeItem::Kind::kList, {}, static_cast<std::uint32_t>(range.size())});
    };
  }

  [[nodiscard]] std::uint32_t offset(std::uint32_t line, std::uint32_t column) const {
    const std::string_view text = source_.line(line);
    std::uint32_t bytes = 0;
    for (; column > 1 && bytes < text.size(); --column) {
      do ++bytes;
      while (bytes < text.size() && syntax::is_continuation_byte(text[bytes]));
    }
    return bytes;
  }

  void constant(ir::Constant value) { items_.push_back({.constant = std::move(value)}); }
  void add(ir::None none) { constant(none); }
  void add(const ir::Constant& value) { constant(value); }
  void add(std::int64_t number) { constant(ir::Integer{std::to_string(number)}); }
  void add(Leaf leaf) { node(leaf.name, {}); }
  /// An empty name is none.
  void add(const std::string& name) {
    name.empty() ? add(ir::None{}) : constant(decode_utf8(name));
  }
  void add(const ast::Box<ast::Expr>& optional) { optional ? add(*optional) : add(ir::None{}); }
  template <typename Item>
  void add(const std::vector<Item>& list) {
    each(list, [this](const Item& item) { add(item); })();
  }
  template <std::invocable Adder>
  void add(const Adder& adder) {
    adder();
  }
  template <typename Part>
  void add(const Target<Part>& target) {
    target_context_ = target.context;
    add(target.part);
    target_context_ = {"Load"};
  }

  void add(const ast::Expr& expr) {
    if (const auto value = expr.is<ast::Unary>() ? std::nullopt : lowering::constant_of(expr)) {
      const bool has_prefix =
          expr.is<ast::Str>() && !in_f_string_ && source_.text_of(expr.span).starts_with('u');
      return node("Constant", expr.span, *value, std::string(has_prefix ? "u" : ""));
    }
    // Only these pass the context on.
    const bool is_pattern =
        expr.is<ast::Tuple>() || expr.is<ast::List>() || expr.is<ast::Starred>();
    const Leaf context = is_pattern ? target_context_ : std::exchange(target_context_, {"Load"});
    std::visit([&](const auto& each) { expression(each, expr.span, context); }, expr.node);
    target_context_ = context;
  }
  void add(const ast::Stmt& stmt) {
    std::visit([&](const auto& each) { statement(each, stmt.span); }, stmt.node);
  }

  // Parts of expressions and statements.

  void add(const ast::Keyword& part) { node("keyword", part.span, part.name, part.value); }
  void add(const ast::ImportedName& part) { node("alias", part.span, part.name, part.alias); }
  void add(const ast::WithItem& part) { node("withitem", {}, part.manager, stored(part.target)); }
  void add(const ast::Case& part) { node("match_case", {}, part.pattern, part.guard, part.body); }
  void add(const ast::Handler& part) {
    node("ExceptHandler", syntax::join(part.header, part.body.back().span), part.type, part.name,
         part.body);
  }
  void add(const ast::ForClause& part) {
    node("comprehension", {}, stored(part.target), part.iterable, part.conditions,
         std::int64_t{part.is_async});
  }
  void add(const ast::TypeParameter& part) {
    if (part.kind == ast::TypeParameter::Kind::kTypeVar)
      return node("TypeVar", part.span, part.name, part.bound, part.default_value);
    node(class_for(part.kind, "", "TypeVarTuple", "ParamSpec"), part.span, part.name,
         part.default_value);
  }
  void add(const ast::Parameter* part) {
    if (!part) return add(ir::None{});
    Span span = part->span;
    if (source_.text_of(span).starts_with('*'))
      span.column += part->kind == ParameterKind::kVarKeyword ? 2 : 1;
    span.end_line = part->annotation ? part->annotation->span.end_line : span.line;
    span.end_column =
        part->annotation ? part->annotation->span.end_column
                         : span.column + static_cast<std::uint32_t>(decode_utf8(part->name).size());
    node("arg", span, part->name, part->annotation, ir::None{});
  }

  void add(const std::vector<ast::Parameter>& parameters) {
    using enum ParameterKind;
    using Group = std::vector<const ast::Parameter*>;
    const auto those = [&](auto test) {
      Group group;
      for (const ast::Parameter& parameter : parameters) {
        if (test(parameter)) group.push_back(&parameter);
      }
      return group;
    };
    const auto of_kind = [&](ParameterKind kind) {
      return those([&](const ast::Parameter& each) { return each.kind == kind; });
    };
    const auto only = [](const Group& group) { return group.empty() ? nullptr : group.front(); };
    const auto add_default = [this](const ast::Parameter* each) { add(each->default_value); };
    const Group by_keyword = of_kind(kKeywordOnly);
    const Group optional = those([](const ast::Parameter& each) {
      return each.kind < kVarPositional && each.default_value;
    });
    node("arguments", {}, of_kind(kPositionalOnly), of_kind(kPositionalOrKeyword),
         only(of_kind(kVarPositional)), by_keyword, each(by_keyword, add_default),
         only(of_kind(kVarKeyword)), each(optional, add_default));
  }

  void add(const ast::Pattern& part) {
    using enum ast::Pattern::Kind;
    const Span span = part.span;
    const auto split = part.children.end() - std::ssize(part.keywords);
    // clang-format off
    switch (part.kind) {
      case kValue: return node("MatchValue", span, part.values[0]);
      case kSingleton: return node("MatchSingleton", span, *lowering::constant_of(part.values[0]));
      case kSequence: return node("MatchSequence", span, part.children);
      case kStar: return node("MatchStar", span, part.name);
      case kMapping: return node("MatchMapping", span, part.values, part.children, part.name);
      case kOr: return node("MatchOr", span, part.children);
      case kClass:
        return node("MatchClass", span, part.values[0], std::vector(part.children.begin(), split),
                    part.keywords, std::vector(split, part.children.end()));
      case kAs:
        return node("MatchAs", span, [&] { part.children.empty() ? add(ir::None{}) : add(part.children[0]); }, part.name);
    }
    // clang-format on
  }

  // Expressions.

  /// What is left has no class here, such as a character whose name is not known.
  template <typename Other>
  void expression(const Other& /*it*/, Span span, Leaf /*context*/) {
    node("", span);
  }
  void expression(const ast::Imaginary& it, Span span, Leaf /*context*/) {
    node("Constant", span, [&] { node("complex", {}, ir::Constant(it.value)); }, ir::None{});
  }
  void expression(const ast::JoinedStr& it, Span span, Leaf /*context*/) {
    const Override within(in_f_string_, true);
    node(it.is_template ? "TemplateStr" : "JoinedStr", span, it.parts);
  }
  void expression(const ast::Interpolation& it, Span span, Leaf /*context*/) {
    const std::int64_t conversion = it.conversion ? it.conversion : -1;
    if (it.source.empty()) return node("FormattedValue", span, it.value, conversion, it.format);
    node("Interpolation", span, it.value, it.source, conversion, it.format);
  }
  void expression(const ast::Dict& it, Span span, Leaf /*context*/) {
    node("Dict", span, each(it.items, [this](const ast::DictItem& item) { add(item.key); }),
         each(it.items, [this](const ast::DictItem& item) { add(item.value); }));
  }
  void expression(const ast::Comprehension& it, Span span, Leaf /*context*/) {
    if (it.kind == ast::Comprehension::Kind::kDict)
      return node("DictComp", span, it.element, it.value, it.clauses);
    node(class_for(it.kind, "ListComp", "SetComp", "", "GeneratorExp"), span, it.element,
         it.clauses);
  }
  void expression(const ast::Compare& it, Span span, Leaf /*context*/) {
    const auto add_operator = [this](ast::CompareOp op) {
      add(Leaf{
          class_for(op, "Eq", "NotEq", "Lt", "LtE", "Gt", "GtE", "Is", "IsNot", "In", "NotIn")});
    };
    const std::span<const ast::Expr> rest = std::span(it.operands).subspan(1);
    node("Compare", span, it.operands.front(), each(it.ops, add_operator),
         each(rest, [this](const ast::Expr& operand) { add(operand); }));
  }
  void expression(const ast::Name& it, Span span, Leaf context) {
    node("Name", span, it.id, context);
  }
  void expression(const ast::Tuple& it, Span span, Leaf context) {
    node("Tuple", span, it.items, context);
  }
  void expression(const ast::List& it, Span span, Leaf context) {
    node("List", span, it.items, context);
  }
  void expression(const ast::Starred& it, Span span, Leaf context) {
    node("Starred", span, it.value, context);
  }
  void expression(const ast::Attribute& it, Span span, Leaf context) {
    node("Attribute", span, it.object, it.name, context);
  }
  void expression(const ast::Subscript& it, Span span, Leaf context) {
    node("Subscript", span, it.object, it.index, context);
  }
  void expression(const ast::Set& it, Span span, Leaf /*context*/) { node("Set", span, it.items); }
  void expression(const ast::Unary& it, Span span, Leaf /*context*/) {
    node("UnaryOp", span, Leaf{class_for(it.op, "Not", "USub", "UAdd", "Invert")}, it.operand);
  }
  void expression(const ast::Binary& it, Span span, Leaf /*context*/) {
    node("BinOp", span, it.left, Leaf{operator_class(it.op)}, it.right);
  }
  void expression(const ast::Logical& it, Span span, Leaf /*context*/) {
    node("BoolOp", span, Leaf{class_for(it.op, "And", "Or")}, it.operands);
  }
  void expression(const ast::Conditional& it, Span span, Leaf /*context*/) {
    node("IfExp", span, it.condition, it.then, it.otherwise);
  }
  void expression(const ast::Walrus& it, Span span, Leaf /*context*/) {
    node("NamedExpr", span, stored(it.target), it.value);
  }
  void expression(const ast::Slice& it, Span span, Leaf /*context*/) {
    node("Slice", span, it.lower, it.upper, it.step);
  }
  void expression(const ast::Call& it, Span span, Leaf /*context*/) {
    node("Call", span, it.callee, it.arguments, it.keywords);
  }
  void expression(const ast::Lambda& it, Span span, Leaf /*context*/) {
    node("Lambda", span, it.parameters, it.body);
  }
  void expression(const ast::Await& it, Span span, Leaf /*context*/) {
    node("Await", span, it.value);
  }
  void expression(const ast::Yield& it, Span span, Leaf /*context*/) {
    node("Yield", span, it.value);
  }
  void expression(const ast::YieldFrom& it, Span span, Leaf /*context*/) {
    node("YieldFrom", span, it.value);
  }

  // Statements. Those of minipy never come here.

  template <typename Other>
  void statement(const Other& /*it*/, Span span) {
    node("", span);
  }
  void statement(const ast::Pass& /*it*/, Span span) { node("Pass", span); }
  void statement(const ast::Break& /*it*/, Span span) { node("Break", span); }
  void statement(const ast::Continue& /*it*/, Span span) { node("Continue", span); }
  void statement(const ast::ExprStmt& it, Span span) { node("Expr", span, it.value); }
  void statement(const ast::Assign& it, Span span) {
    node("Assign", span, stored(it.targets), it.value, ir::None{});
  }
  void statement(const ast::AugAssign& it, Span span) {
    node("AugAssign", span, stored(it.target), Leaf{operator_class(it.op)}, it.value);
  }
  void statement(const ast::AnnAssign& it, Span span) {
    node("AnnAssign", span, stored(it.target), it.annotation, it.value, std::int64_t{it.is_simple});
  }
  void statement(const ast::Delete& it, Span span) {
    node("Delete", span, Target<std::vector<ast::Expr>>{it.targets, {"Del"}});
  }
  void statement(const ast::Return& it, Span span) { node("Return", span, it.value); }
  void statement(const ast::Raise& it, Span span) { node("Raise", span, it.exception, it.cause); }
  void statement(const ast::Assert& it, Span span) {
    node("Assert", span, it.condition, it.message);
  }
  void statement(const ast::Global& it, Span span) { node("Global", span, it.names); }
  void statement(const ast::Nonlocal& it, Span span) { node("Nonlocal", span, it.names); }
  void statement(const ast::Import& it, Span span) {
    node("Import", span, it.names, std::int64_t{it.is_lazy});
  }
  void statement(const ast::ImportFrom& it, Span span) {
    node("ImportFrom", span, it.module, it.names, std::int64_t{it.level}, std::int64_t{it.is_lazy});
  }
  void statement(const ast::If& it, Span span) {
    node("If", span, it.condition, it.body, it.orelse);
  }
  void statement(const ast::While& it, Span span) {
    node("While", span, it.condition, it.body, it.orelse);
  }
  void statement(const ast::For& it, Span span) {
    node(it.is_async ? "AsyncFor" : "For", span, stored(it.target), it.iterable, it.body, it.orelse,
         ir::None{});
  }
  void statement(const ast::Try& it, Span span) {
    node(it.is_star ? "TryStar" : "Try", span, it.body, it.handlers, it.orelse, it.finally);
  }
  void statement(const ast::With& it, Span span) {
    node(it.is_async ? "AsyncWith" : "With", span, it.items, it.body, ir::None{});
  }
  void statement(const ast::Match& it, Span span) { node("Match", span, it.subject, it.cases); }

  void statement(const ast::FunctionDef& it, Span span) {
    node(it.is_async ? "AsyncFunctionDef" : "FunctionDef", span, it.name, it.parameters, it.body,
         it.decorators, it.returns, ir::None{}, it.type_parameters);
  }
  void statement(const ast::ClassDef& it, Span span) {
    node("ClassDef", span, it.name, it.bases, it.keywords, it.body, it.decorators,
         it.type_parameters);
  }
  void statement(const ast::TypeAlias& it, Span span) {
    const auto start =
        static_cast<std::uint32_t>(span.column + source_.text_of(span).find(it.name, 4));
    const Span name{span.line, start, span.line,
                    start + static_cast<std::uint32_t>(it.name.size())};
    node(
        "TypeAlias", span, [&] { node("Name", name, it.name, Leaf{"Store"}); }, it.type_parameters,
        it.value);
  }

  const syntax::Source& source_;
  std::vector<ir::TreeItem> items_;
  Leaf target_context_{"Load"};
  bool in_f_string_ = false;
};

}  // namespace

std::vector<ir::TreeItem> export_tree(const syntax::Source& source, ir::Snippet::Mode mode) {
  return TreeExporter(source).run(
      syntax::parse_block(source, mode == ir::Snippet::Mode::kExpression), mode);
}

}  // namespace everypath
