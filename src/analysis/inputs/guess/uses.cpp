// Follows a parameter through the text of its function, and through its class if it is stored.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <utility>

#include "analysis/inputs/guess/evidence.h"
#include "analysis/inputs/guess/usage.h"
#include "support/word_list.h"
#include "syntax/walk.h"

namespace everypath::guessing {
namespace {

/// What well-known functions want of their first argument, and of what that holds.
struct Wish {
  std::string_view functions;
  Candidates whole = kAnything;
  Candidates item = kAnything;
};

constexpr auto kWishes = std::to_array<Wish>({
    {" all any enumerate frozenset iter len list set tuple zip ", kContainer},
    {" reversed ", kSequence},
    {" fsum sum ", kContainer, kNumber},
    {" join ", kContainer, kStr},
    {" bin chr hex oct range ", kInt},
    {" abs ceil divmod floor log log10 round sqrt ", kNumber},
    {" basename dirname endswith find findall fullmatch match open ord search split splitext"
     " startswith unquote urlparse urlsplit ",
     kStr},
    {" callable ", kCallable},
});

/// `x` or `self.x`; empty for any other expression.
std::string variable_in(const ast::Expr& expression) {
  if (const auto* name = expression.as<ast::Name>()) return name->id;
  const auto* attribute = expression.as<ast::Attribute>();
  const bool is_field =
      attribute && attribute->object->is<ast::Name>() && last_name(*attribute->object) == "self";
  return is_field ? "self." + attribute->name : "";
}

class UseFinder {
 public:
  UseFinder(Inquiry& inquiry, const IndexedFunction& function)
      : inquiry_(inquiry), where_{function.file, &function} {}

  void follow(const std::string& parameter, Usage& usage) {
    const IndexedFunction& function = *where_.function;
    variables_[parameter] = &usage;
    visit(function.definition->body, false);
    std::erase_if(variables_, [](const auto& it) { return !it.first.starts_with("self."); });
    if (variables_.empty() || !function.owner) return;
    const auto fields = variables_;
    for (const ast::Stmt& member : function.owner->definition->body) {
      const auto* method = member.as<ast::FunctionDef>();
      if (method && method != function.definition) visit(method->body, true);
      variables_ = fields;
    }
  }

 private:
  /// Null unless the expression is the parameter, or a part of it.
  Usage* usage_of(const ast::Expr& expression) {
    if (const auto found = variables_.find(variable_in(expression)); found != variables_.end())
      return found->second;
    if (const auto* choice = expression.as<ast::Logical>()) return usage_of(choice->operands[0]);
    const auto* subscript = expression.as<ast::Subscript>();
    Usage* whole = subscript ? usage_of(*subscript->object) : nullptr;
    return whole && !subscript->index->is<ast::Slice>() ? &whole->item() : whole;
  }

  void require(const ast::Expr& expression, Candidates able) {
    if (Usage* usage = usage_of(expression)) usage->require(able);
  }

  Types types_of(const ast::Expr& expression) {
    // Asking what a variable holds could lead back here.
    const bool is_literal = !expression.is<ast::Name>() && !usage_of(expression);
    constexpr int kShallow = 5;
    return is_literal ? expression_types(inquiry_, expression, {where_.file}, kShallow) : Types();
  }

  void bind(const ast::Expr& target, Usage* usage, bool is_conditional) {
    if (const auto* tuple = target.as<ast::Tuple>()) {
      for (std::size_t at = 0; at < tuple->items.size(); ++at)
        bind(tuple->items[at], usage ? &usage->field(at, tuple->items.size()) : nullptr,
             is_conditional);
    } else if (const std::string variable = variable_in(target); usage && !variable.empty()) {
      variables_[variable] = usage;
      usage->call_it(last_name(target));
    } else if (!is_conditional) {
      variables_.erase(variable);
    }
  }

  void iterate(const ast::Expr& target, const ast::Expr& iterable) {
    const auto* call = iterable.as<ast::Call>();
    const auto* pair = target.as<ast::Tuple>();
    const std::string_view callee = call ? last_name(*call->callee) : "";
    if (const auto* method = call ? call->callee->as<ast::Attribute>() : nullptr) {
      Usage* table = usage_of(*method->object);
      if (table && callee == "values") bind(target, &table->item(), false);
      if (table && callee == "items" && pair && pair->items.size() == 2) {
        bind(pair->items[0], &table->key(), false);
        bind(pair->items[1], &table->item(), false);
      }
    } else if (call && !call->arguments.empty()) {
      if (callee == "enumerate" && pair) iterate(pair->items.back(), call->arguments[0]);
      if (callee == "reversed" || callee == "sorted") iterate(target, call->arguments[0]);
    } else if (Usage* whole = usage_of(iterable)) {
      whole->require(kContainer);
      bind(target, &whole->item(), false);
    }
  }

  void visit(const ast::Block& block, bool is_conditional) {
    for (const ast::Stmt& statement : block) {
      for (const ast::Expr* root : ast::expressions(statement)) {
        ast::walk(*root, [&](const ast::Expr& part) {
          observe(part);
          return true;
        });
      }
      if (const auto* plain = statement.as<ast::Assign>())
        bind(plain->targets[0], usage_of(plain->value), is_conditional);
      if (const auto* update = statement.as<ast::AugAssign>())
        combine(update->op, update->target, update->value);
      if (const auto* loop = statement.as<ast::For>()) iterate(loop->target, *loop->iterable);
      for (const ast::Block* inner : ast::blocks(statement)) visit(*inner, true);
    }
  }

  void observe(const ast::Expr& expression) {
    if (const auto* attribute = expression.as<ast::Attribute>()) {
      if (Usage* usage = usage_of(*attribute->object)) usage->read_attribute(attribute->name);
    } else if (const auto* subscript = expression.as<ast::Subscript>()) {
      observe(*subscript);
    } else if (const auto* binary = expression.as<ast::Binary>()) {
      combine(binary->op, *binary->left, *binary->right);
    } else if (const auto* unary = expression.as<ast::Unary>()) {
      if (unary->op != ast::UnaryOp::kNot) require(*unary->operand, kNumber);
    } else if (const auto* comparison = expression.as<ast::Compare>()) {
      for (std::size_t at = 0; at < comparison->ops.size(); ++at)
        compare(comparison->ops[at], comparison->operands[at], comparison->operands[at + 1]);
    } else if (const auto* comprehension = expression.as<ast::Comprehension>()) {
      for (const ast::ForClause& clause : comprehension->clauses)
        iterate(*clause.target, *clause.iterable);
    } else if (const auto* call = expression.as<ast::Call>()) {
      observe(*call);
    }
  }

  void observe(const ast::Subscript& subscript) {
    if (const auto* slice = subscript.index->as<ast::Slice>()) {
      require(*subscript.object, kSequence);
      if (slice->lower) require(*slice->lower, kInt);
      if (slice->upper) require(*slice->upper, kInt);
    } else if (Usage* whole = usage_of(*subscript.object)) {
      const Types keys = types_of(*subscript.index);
      whole->require(keys == Types{{"str"}}   ? kDict
                     : keys == Types{{"int"}} ? kSequence
                                              : kSequence | kDict);
    }
  }

  /// Its other callers count only where its own text says nothing.
  Types wanted_by(const IndexedFunction& callee, std::size_t position) {
    Types types = inquiry_.of_parameter(callee, position, false);
    return types.empty() ? inquiry_.of_parameter(callee, position, true) : types;
  }

  void observe(const ast::Call& call) {
    require(*call.callee, kCallable);
    if (const IndexedFunction* callee = inquiry_.index.callee_of({&call, where_})) {
      for (std::size_t at = 0; at < callee->definition->parameters.size(); ++at) {
        const ast::Expr* argument = argument_for(call, *callee, at);
        if (Usage* usage = argument ? usage_of(*argument) : nullptr)
          usage->suggest(wanted_by(*callee, at));
      }
      return;
    }
    const std::string_view name = last_name(*call.callee);
    if (call.arguments.empty()) return;
    if (name == "range") {
      for (const ast::Expr& argument : call.arguments) require(argument, kInt);
    }
    // The text comes last in the functions of `re`, and in the methods of its patterns.
    if (is_listed(" findall finditer fullmatch match search sub ", name))
      require(call.arguments.back(), kStr);
    Usage* first = usage_of(call.arguments[0]);
    if (!first) return;
    if (name == "isinstance" && call.arguments.size() == 2) test(*first, call.arguments[1]);
    if (name == "int" || name == "float") first->suggest({{std::string(name)}, {"str"}});
    if (is_listed(" max min sorted ", name) && call.arguments.size() == 1)
      first->require(kContainer);
    for (const Wish& wish : kWishes) {
      if (!is_listed(wish.functions, name) || (name == "join" && call.arguments.size() > 1))
        continue;
      first->require(wish.whole);
      if (wish.item != kAnything) first->item().require(wish.item);
    }
  }

  void test(Usage& usage, const ast::Expr& classes) {
    if (const auto* several = classes.as<ast::Tuple>()) {
      for (const ast::Expr& each : several->items) test(usage, each);
      return;
    }
    const std::string_view name = last_name(classes);
    if (const IndexedClass* own = inquiry_.index.class_named(classes, *where_.file)) {
      usage.test_for({{own->definition->name, own->file}});
    } else if (is_listed(" bool bytearray bytes float int str ", name)) {
      usage.test_for({{std::string(name)}});
    } else if (is_listed(" dict list set tuple ", name)) {
      usage.test_for({container_of(name, {})});
    } else if (is_listed(" basestring string_types text_type unicode ", name)) {
      usage.test_for({{"str"}});
    } else if (is_listed(" date datetime time timedelta ", name)) {
      usage.test_for({standard_class(fmt::format("datetime.{}", name))});
    } else if (name == "Decimal") {
      usage.test_for({standard_class("decimal.Decimal")});
    }
  }

  void liken(const ast::Expr& operand, const ast::Expr& other, bool must_be_alike) {
    Usage* usage = usage_of(operand);
    const Types types = usage ? types_of(other) : Types();
    const Candidates kind = types.empty() ? 0 : candidates_named(types[0]);
    if (kind == 0) return;
    if (must_be_alike) usage->require((kind & kNumber) != 0 ? kNumber : kind);
    if (!must_be_alike || kind == kFloat) usage->suggest(types);
  }

  void combine(BinaryOp op, const ast::Expr& left, const ast::Expr& right) {
    if (op == BinaryOp::kModulo && types_of(left) == Types{{"str"}}) return;
    if (op != BinaryOp::kMultiply && op != BinaryOp::kModulo) {
      liken(left, right, true);
      liken(right, left, true);
    }
    const Candidates able = op == BinaryOp::kAdd || op == BinaryOp::kMultiply ? kNumber | kSequence
                            : op == BinaryOp::kModulo                         ? kNumber | kStr
                            : op >= BinaryOp::kShiftLeft                      ? kInt | kSet
                                                                              : kNumber | kSet;
    require(left, able);
    require(right, op == BinaryOp::kModulo ? kNumber : able);
  }

  void compare(ast::CompareOp op, const ast::Expr& left, const ast::Expr& right) {
    if (op == ast::CompareOp::kIs || op == ast::CompareOp::kIsNot) return;
    if (op != ast::CompareOp::kIn && op != ast::CompareOp::kNotIn) {
      const bool orders = op >= ast::CompareOp::kLess;
      liken(left, right, orders);
      liken(right, left, orders);
      if (orders) require(left, kNumber | kSequence);
      if (orders) require(right, kNumber | kSequence);
      return;
    }
    if (Usage* whole = usage_of(right)) {
      whole->require(kContainer);
      whole->item().suggest(left.is<ast::Str>() ? Types() : types_of(left));
      if (left.is<ast::Str>()) whole->suggest({{"str"}, {"dict[str, Any]"}});
    }
    const std::vector<const ast::Expr*> options = ast::children(right);
    if (right.is<ast::Str>()) require(left, kStr);
    if (!options.empty() &&
        (right.is<ast::Tuple>() || right.is<ast::List>() || right.is<ast::Set>()))
      liken(left, *options[0], false);
  }

  Inquiry& inquiry_;
  Surroundings where_;
  std::map<std::string, Usage*> variables_;
};

}  // namespace

Uses uses_of(Inquiry& inquiry, const IndexedFunction& function, std::size_t position) {
  const ast::Parameter& parameter = function.definition->parameters[position];
  Usage usage(parameter.name);
  const bool is_rest = parameter.kind == ParameterKind::kVarPositional ||
                       parameter.kind == ParameterKind::kVarKeyword;
  if (parameter.annotation && !is_rest) {
    std::string head(last_name(*parameter.annotation));
    if (!head.empty()) head[0] = static_cast<char>(std::tolower(head[0]));
    usage.require(candidates_named({head}));
  }
  UseFinder(inquiry, function).follow(parameter.name, usage);
  return (is_rest ? usage.item() : usage).conclude(inquiry.index);
}

}  // namespace everypath::guessing
