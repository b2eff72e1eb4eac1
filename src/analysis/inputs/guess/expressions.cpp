#include <fmt/ranges.h>

#include <algorithm>
#include <variant>

#include "analysis/inputs/guess/evidence.h"
#include "support/word_list.h"
#include "syntax/printers/printer.h"
#include "syntax/walk.h"

namespace everypath::guessing {
namespace {

constexpr int kDeepestExpression = 6;

/// What iterating over it gives.
Types items_in(const Types& containers) {
  Types items;
  for (const TypeText& container : containers) {
    const std::string_view head = container.head();
    if (head == "str") unite(items, {container});
    if (head == "bytes") unite(items, {{"int"}});
    if ((head != "list" && head != "set") || head == container.text) continue;
    const std::string item =
        container.text.substr(head.size() + 1, container.text.size() - head.size() - 2);
    if (item != "Any") unite(items, {{item, container.file}});
  }
  return items;
}

class ExpressionTypes {
 public:
  ExpressionTypes(Inquiry& inquiry, Surroundings where, int depth)
      : inquiry_(inquiry), where_(where), depth_(depth) {}

  Types operator()(const ast::None& /*node*/) const { return {{"None"}}; }
  Types operator()(const ast::Bool& /*node*/) const { return {{"bool"}}; }
  Types operator()(const ast::Compare& /*node*/) const { return {{"bool"}}; }
  Types operator()(const ast::Int& /*node*/) const { return {{"int"}}; }
  Types operator()(const ast::Float& /*node*/) const { return {{"float"}}; }
  Types operator()(const ast::Bytes& /*node*/) const { return {{"bytes"}}; }
  Types operator()(const ast::Str& /*node*/) const { return {{"str"}}; }
  Types operator()(const ast::JoinedStr& /*node*/) const { return {{"str"}}; }
  Types operator()(const ast::Lambda& /*node*/) const { return {{"Callable[..., Any]"}}; }
  Types operator()(const ast::List& node) const { return {display("list", node.items)}; }
  Types operator()(const ast::Set& node) const { return {display("set", node.items)}; }

  Types operator()(const ast::Tuple& node) const {
    std::vector<std::string> fields;
    for (const ast::Expr& item : node.items) {
      const Types types = of(item);
      fields.push_back(types.empty() || types[0].file ? "Any" : types[0].text);
    }
    const bool is_record =
        fields.size() == 2 ||
        (!fields.empty() && std::ranges::count(fields, fields[0]) != std::ssize(fields));
    return {is_record ? TypeText{fmt::format("tuple[{}]", fmt::join(fields, ", "))}
                      : display("tuple", node.items)};
  }

  Types operator()(const ast::Dict& node) const {
    const Types keys = node.items.empty() || !node.items[0].key ? Types() : of(*node.items[0].key);
    Types values;
    for (const ast::DictItem& item : node.items) unite(values, of(*item.value));
    TypeText dict = container_of("dict", values.size() == 1 ? values : Types());
    if (keys == Types{{"int"}})
      dict.text.replace(0, std::string_view("dict[str").size(), "dict[int");
    return {dict};
  }

  Types operator()(const ast::Comprehension& node) const {
    using enum ast::Comprehension::Kind;
    if (node.kind == kDict) return {container_of("dict", of(*node.value))};
    return {container_of(node.kind == kSet ? "set" : "list", of(*node.element))};
  }

  Types operator()(const ast::Unary& node) const {
    return node.op == ast::UnaryOp::kNot ? Types{{"bool"}} : of(*node.operand);
  }

  Types operator()(const ast::Binary& node) const {
    if (node.op == BinaryOp::kDivide) return {};
    Types left = of(*node.left);
    return !left.empty() || node.op == BinaryOp::kModulo || node.op == BinaryOp::kMultiply
               ? left
               : of(*node.right);
  }

  Types operator()(const ast::Logical& node) const { return of(node.operands.back()); }

  Types operator()(const ast::Conditional& node) const {
    Types types = of(*node.then);
    unite(types, of(*node.otherwise));
    return types;
  }

  Types operator()(const ast::Subscript& node) const {
    const Types whole = of(*node.object);
    return node.index->is<ast::Slice>() ? whole : items_in(whole);
  }

  Types operator()(const ast::Name& node) const {
    const IndexedFunction* function = where_.function;
    if (function) {
      const std::vector<ast::Parameter>& parameters = function->definition->parameters;
      const auto found = std::ranges::find(parameters, node.id, &ast::Parameter::name);
      if (found == parameters.begin() && function->has_receiver() && node.id == "self")
        return {{function->owner->definition->name, function->file}};
      if (Types local = assigned_in(function->definition->body, node.id); !local.empty())
        return local;
      if (found != parameters.end()) {
        if (found->kind == ParameterKind::kVarPositional ||
            found->kind == ParameterKind::kVarKeyword)
          return {};
        return inquiry_.of_parameter(*function,
                                     static_cast<std::size_t>(found - parameters.begin()), true);
      }
    }
    return ExpressionTypes(inquiry_, {where_.file}, depth_)
        .assigned_in(where_.file->tree.body, node.id);
  }

  Types operator()(const ast::Call& node) const {
    const std::string_view name = last_name(*node.callee);
    if (const IndexedClass* made = inquiry_.index.class_named(*node.callee, *where_.file))
      return made->file->is_test ? Types() : Types{{made->definition->name, made->file}};
    if (const IndexedFunction* callee = inquiry_.index.callee_of({&node, where_}))
      return returned_by(*callee);
    if (is_listed(" date datetime time timedelta ", name) && !node.arguments.empty())
      return {standard_class(fmt::format("datetime.{}", name))};
    if (name == "Decimal") return {standard_class("decimal.Decimal")};
    if (name == "StringIO" || name == "BytesIO")
      return {standard_class(fmt::format("io.{}", name))};
    if (const auto* method = node.callee->as<ast::Attribute>()) return of_method(*method);
    if (is_listed(" bool bytes float int str ", name)) return {{std::string(name)}};
    if (is_listed(" len ord ", name)) return {{"int"}};
    if (is_listed(" chr format repr ", name)) return {{"str"}};
    if (name == "range") return {{"list[int]"}};
    if (node.arguments.empty() || !is_listed(" list reversed set sorted tuple ", name)) return {};
    return {container_of(name == "set" || name == "tuple" ? name : "list",
                         items_in(of(node.arguments[0])))};
  }

  template <typename Other>
  Types operator()(const Other& /*node*/) const {
    return {};
  }

 private:
  [[nodiscard]] Types of(const ast::Expr& part) const {
    return expression_types(inquiry_, part, where_, depth_ + 1);
  }

  [[nodiscard]] TypeText display(std::string_view head, const std::vector<ast::Expr>& items) const {
    return container_of(head, items.empty() ? Types() : of(items[0]));
  }

  static Types of_method(const ast::Attribute& method) {
    if (is_listed(" capitalize decode format group join ljust lower lstrip replace rjust rstrip"
                  " strip sub title upper zfill ",
                  method.name))
      return {{"str"}};
    if (is_listed(" rsplit split splitlines ", method.name)) return {{"list[str]"}};
    if (is_listed(" count find index rfind ", method.name)) return {{"int"}};
    return method.name == "encode" ? Types{{"bytes"}} : Types();
  }

  /// By the first statement that binds the name to something whose type shows.
  [[nodiscard]] Types assigned_in(const ast::Block& body, std::string_view name) const {
    Types types;
    const auto is_it = [&](const ast::Expr& target) {
      return target.is<ast::Name>() && last_name(target) == name;
    };
    ast::walk(body, [&](const ast::Stmt& statement) {
      if (!types.empty()) return false;
      if (const auto* plain = statement.as<ast::Assign>(); plain && is_it(plain->targets[0]))
        types = plain->value.is<ast::None>() ? Types() : of(plain->value);
      if (const auto* loop = statement.as<ast::For>(); loop && is_it(loop->target))
        types = items_in(of(*loop->iterable));
      return !ast::is_definition(statement);
    });
    return types;
  }

  [[nodiscard]] Types returned_by(const IndexedFunction& callee) const {
    if (callee.definition->returns)
      return {{syntax::print(*callee.definition->returns), callee.file}};
    Types types;
    ast::walk(callee.definition->body, [&](const ast::Stmt& statement) {
      const auto* returned = statement.as<ast::Return>();
      if (returned && returned->value && types.empty() && !returned->value->is<ast::None>())
        types = expression_types(inquiry_, *returned->value, {callee.file, &callee}, depth_ + 1);
      return !statement.is<ast::FunctionDef>();
    });
    return types;
  }

  Inquiry& inquiry_;
  Surroundings where_;
  int depth_;
};

}  // namespace

Types expression_types(Inquiry& inquiry, const ast::Expr& expression, Surroundings where,
                       int depth) {
  if (depth > kDeepestExpression) return {};
  return std::visit(ExpressionTypes(inquiry, where, depth), expression.node);
}

}  // namespace everypath::guessing
