#include "lower/languages/free_inputs.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include "syntax/printers/printer.h"
#include "syntax/walk.h"

namespace everypath::lowering {
namespace {

/// Visits the statements of one scope.
template <typename Visit>
void for_each_own_statement(const ast::Block& body, const Visit& visit) {
  ast::walk(body, [&](const ast::Stmt& statement) {
    if (ast::is_definition(statement)) return false;
    visit(statement);
    return true;
  });
}

/// Follows one value through assignments and calls, and keeps the best evidence for its type.
class TypeByUse {
 public:
  explicit TypeByUse(const ast::Block& top_level) : top_level_(top_level) {}

  std::string of(const std::string& name) && {
    follow({&top_level_, name});
    while (!pending_.empty()) {
      current_ = std::move(pending_.back());
      pending_.pop_back();
      for_each_own_statement(*current_.first, [&](const ast::Stmt& each) { read(each); });
    }
    return std::move(type_);
  }

 private:
  /// Anything has a truth, and tuples have `+` and `==` too, so those say least.
  enum class Weight : std::uint8_t { kNone, kTruth, kArithmetic, kOperation, kAnnotation };
  using Variable = std::pair<const ast::Block*, std::string>;

  void follow(const Variable& variable) {
    if (followed_.insert(variable).second) pending_.push_back(variable);
  }

  [[nodiscard]] bool is_it(const ast::Expr& expression) const {
    const auto* name = expression.as<ast::Name>();
    return name && name->id == current_.second;
  }

  void note(const ast::Expr& used, Weight weight, std::string type) {
    if (!is_it(used) || weight <= weight_) return;
    weight_ = weight;
    type_ = std::move(type);
  }

  /// `used` is added to, or compared with, `other`.
  void note_beside(const ast::Expr& used, const ast::Expr& other) {
    if (other.is<ast::Tuple>()) return note(used, Weight::kOperation, "tuple");
    if (other.is<ast::List>()) return note(used, Weight::kOperation, "list");
    if (other.is<ast::Str>()) return note(used, Weight::kOperation, "str");
    if (other.is<ast::Bool>()) return note(used, Weight::kOperation, "bool");
    note(used, Weight::kArithmetic, "int");
  }

  void read(const ast::Stmt& statement) {
    if (const auto* loop = statement.as<ast::For>()) {
      note(*loop->iterable, Weight::kOperation, "tuple");
    } else if (const auto* declared = statement.as<ast::AnnAssign>(); declared && declared->value) {
      note(*declared->value, Weight::kAnnotation, syntax::print(*declared->annotation));
    } else if (const auto* assignment = statement.as<ast::Assign>()) {
      for (const ast::Expr& target : assignment->targets) read_target(target, assignment->value);
    }
    const bool tests = statement.is<ast::If>() || statement.is<ast::While>() ||
                       statement.is<ast::Assert>() || statement.is<ast::Assume>();
    for (const ast::Expr* root : ast::expressions(statement)) {
      if (tests) note(*root, Weight::kTruth, "bool");
      if (statement.is<ast::AugAssign>()) note(*root, Weight::kArithmetic, "int");
      ast::walk(*root, [&](const ast::Expr& part) {
        read(part);
        return true;
      });
    }
  }

  void read_target(const ast::Expr& target, const ast::Expr& value) {
    if (const auto* copy = target.as<ast::Name>(); copy && is_it(value))
      follow({current_.first, copy->id});
    if (const auto* item = target.as<ast::Subscript>())
      note(*item->object, Weight::kAnnotation, "list");
    if (target.is<ast::Tuple>()) note(value, Weight::kOperation, "tuple");
  }

  void read(const ast::Expr& expression) {
    if (const auto* call = expression.as<ast::Call>()) {
      read_call(*call);
    } else if (const auto* item = expression.as<ast::Subscript>()) {
      note(*item->object, Weight::kOperation, "tuple");
      note(*item->index, Weight::kOperation, "int");
    } else if (const auto* method = expression.as<ast::Attribute>()) {
      if (method->name == "append" || method->name == "pop" || method->name == "insert")
        note(*method->object, Weight::kAnnotation, "list");
    } else if (const auto* binary = expression.as<ast::Binary>()) {
      const bool adds = binary->op == BinaryOp::kAdd;
      note_beside(*binary->left, adds ? *binary->right : expression);
      note_beside(*binary->right, adds ? *binary->left : expression);
    } else if (const auto* comparison = expression.as<ast::Compare>()) {
      read_comparison(*comparison);
    } else if (const auto* unary = expression.as<ast::Unary>()) {
      const bool negates = unary->op == ast::UnaryOp::kNot;
      note(*unary->operand, negates ? Weight::kTruth : Weight::kArithmetic,
           negates ? "bool" : "int");
    } else if (const auto* logical = expression.as<ast::Logical>()) {
      for (const ast::Expr& operand : logical->operands) note(operand, Weight::kTruth, "bool");
    } else if (const auto* choice = expression.as<ast::Conditional>()) {
      note(*choice->condition, Weight::kTruth, "bool");
    } else if (const auto* comprehension = expression.as<ast::Comprehension>()) {
      for (const ast::ForClause& clause : comprehension->clauses)
        note(*clause.iterable, Weight::kOperation, "tuple");
    }
  }

  void read_comparison(const ast::Compare& comparison) {
    for (std::size_t at = 0; at < comparison.ops.size(); ++at) {
      const ast::Expr& left = comparison.operands[at];
      const ast::Expr& right = comparison.operands[at + 1];
      if (comparison.ops[at] >= ast::CompareOp::kIn) {
        note(right, Weight::kOperation, "tuple");
      } else {
        note_beside(left, right);
        note_beside(right, left);
      }
    }
  }

  void read_call(const ast::Call& call) {
    const auto* callee = call.callee->as<ast::Name>();
    if (!callee) return;
    for (const ast::Stmt& statement : top_level_) {
      const auto* function = statement.as<ast::FunctionDef>();
      if (function && function->name == callee->id) return read_arguments(call, *function);
    }
    static const NameSet kOfASequence{"all", "any",      "enumerate", "len", "list", "max",
                                      "min", "reversed", "sorted",    "sum", "tuple"};
    if (call.arguments.size() == 1 && kOfASequence.contains(callee->id))
      note(call.arguments[0], Weight::kOperation, "tuple");
  }

  void read_arguments(const ast::Call& call, const ast::FunctionDef& callee) {
    for (std::size_t at = 0; at < callee.parameters.size(); ++at) {
      const ast::Parameter& parameter = callee.parameters[at];
      const auto keyword = std::ranges::find(call.keywords, parameter.name, &ast::Keyword::name);
      const ast::Expr* argument = keyword != call.keywords.end() ? &*keyword->value
                                  : at < call.arguments.size()   ? &call.arguments[at]
                                                                 : nullptr;
      if (!argument || !is_it(*argument)) continue;
      if (parameter.annotation) {
        note(*argument, Weight::kAnnotation, syntax::print(*parameter.annotation));
      } else {
        follow({&callee.body, parameter.name});
      }
    }
  }

  const ast::Block& top_level_;
  std::set<Variable> followed_;
  std::vector<Variable> pending_;
  Variable current_;
  Weight weight_ = Weight::kNone;
  std::string type_ = "int";
};

}  // namespace

std::vector<ir::Input> free_inputs(const ast::Block& body, const NameSet& unbound) {
  std::vector<ir::Input> inputs;
  NameSet seen;
  const auto add_names = [&](const ast::Expr& part) {
    // A function is no input, so calling an undefined one stays an error.
    if (const auto* call = part.as<ast::Call>(); call && call->callee->is<ast::Name>())
      seen.insert(call->callee->as<ast::Name>()->id);
    const auto* name = part.as<ast::Name>();
    if (name && unbound.contains(name->id) && seen.insert(name->id).second)
      inputs.push_back({name->id, TypeByUse(body).of(name->id)});
    return true;
  };
  for_each_own_statement(body, [&](const ast::Stmt& statement) {
    for (const ast::Expr* root : ast::expressions(statement)) ast::walk(*root, add_names);
  });
  return inputs;
}

}  // namespace everypath::lowering
