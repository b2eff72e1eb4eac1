// A loop with an invariant becomes one arbitrary round.

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "syntax/walk.h"
#include "transform/build.h"
#include "transform/cut_round.h"
#include "transform/flow.h"
#include "transform/pass.h"

namespace everypath::transform {
namespace {

/// A loop's header, in the form that `while` and `for` share.
struct Rounds {
  ast::Block setup;
  ast::Block after_havoc;      // what is known of any round without being said
  Substitution in_invariants;  // for `_index` and the variable of a range
  ast::Expr guard;
  ast::Block begin_round;
};

const std::vector<ast::Clause>* invariants_of(const ast::Stmt& statement) {
  if (const auto* loop = statement.as<ast::While>()) return &loop->invariants;
  if (const auto* loop = statement.as<ast::For>()) return &loop->invariants;
  return nullptr;
}

/// The sign of a range's step, where a literal shows it.
std::optional<int> direction_of(const ast::Call& range) {
  if (range.arguments.size() < 3) return 1;
  const ast::Expr& step = range.arguments[2];
  const auto* negated = step.as<ast::Unary>();
  const auto* size = (negated ? *negated->operand : step).as<ast::Int>();
  if (!is_literal(step) || !size || size->digits == "0") return std::nullopt;
  return negated ? -1 : 1;
}

class LoopAbstractor {
 public:
  /// `step` is one of the two encodings of a round.
  LoopAbstractor(Pass& pass, const Scope& scope, Step step)
      : pass_(pass), scope_(scope), facts_(pass.facts.of(scope)), step_(step) {}

  ast::Block rewrite(const ast::Block& block) {
    ast::Block result;
    for (const ast::Stmt& statement : block) {
      if (ast::is_definition(statement)) {
        result.push_back(pass_.rewrite_definition(statement, [&](const Scope& inner) {
          return LoopAbstractor(pass_, inner, step_).rewrite(*inner.body);
        }));
      } else if (should_abstract(statement)) {
        append(result, abstract(statement));
      } else {
        const std::vector<const ast::Block*> sources = blocks(statement);
        const std::vector<ast::Block*> targets = blocks(result.emplace_back(statement));
        for (std::size_t i = 0; i < sources.size(); ++i) *targets[i] = rewrite(*sources[i]);
      }
    }
    return result;
  }

 private:
  bool should_abstract(const ast::Stmt& statement) {
    if (!invariants_of(statement)) return false;
    const Obstacle obstacle = find_obstacle(statement);
    if (obstacle)
      pass_.notes.push_back({header_span(statement), "loop left as it is: " + *obstacle});
    return !obstacle;
  }

  [[nodiscard]] Obstacle find_obstacle(const ast::Stmt& loop) const {
    if (invariants_of(loop)->empty()) return "it has no '# invariant:'";
    if (!facts_.loops.contains(&loop)) return "it is never reached";
    const LoopFacts& facts = facts_.loops.at(&loop);
    if (Obstacle obstacle = find_handler(loop, facts)) return obstacle;
    if (const std::optional<Span> place = facts.effects.opaque) {
      return fmt::format("it is not known what line {}, column {} may change", place->line,
                         place->column);
    }
    if (const auto* node = loop.as<ast::For>(); node && !is_countable(*node)) {
      return "it is not over a tuple, a list, a string, or a range with a literal step";
    }
    for (const std::string& name : changed_variables(loop)) {
      if (Obstacle obstacle = find_havoc_obstacle(name, facts.head.get(name).type)) return obstacle;
    }
    for (const std::string& name : facts.effects.mutated) {
      if (!pass_.facts.is_sole_owner(name, scope_)) return shared_list_message(name);
    }
    if (step_ == Step::kCutLoops) {
      if (Obstacle obstacle = find_obstacle_to_cut(*blocks(loop).front())) return obstacle;
    }
    return find_changing_invariant(loop);
  }

  [[nodiscard]] Obstacle find_handler(const ast::Stmt& loop, const LoopFacts& facts) const {
    const Catching level = std::max(facts.catching, facts_.catching);
    if (level == Catching::kAnything) {
      return "a handler, here or in a caller, or a 'raises:' could hide its failed assert";
    }
    for (const ast::Clause& clause : *invariants_of(loop)) {
      if (level != Catching::kNothing && may_raise(clause.expression)) {
        return "a handler, here or in a caller, or a 'raises:' could hide an exception in its "
               "invariant";
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool may_raise(const ast::Expr& expression) const {
    if (!facts_.type_of(expression).is_integer()) return true;
    if (const auto* name = expression.as<ast::Name>())
      return facts_.unbound_reads.contains(name->id);
    if (const auto* call = expression.as<ast::Call>()) return !is_length_of_variable(*call);
    const auto* binary = expression.as<ast::Binary>();
    if (binary && binary->op > BinaryOp::kMultiply) return true;
    if (const auto* compare = expression.as<ast::Compare>()) {
      if (*std::max_element(compare->ops.begin(), compare->ops.end()) >= ast::CompareOp::kIn)
        return true;
    }
    const std::vector<const ast::Expr*> parts = children(expression);
    return std::any_of(parts.begin(), parts.end(), [&](auto* part) { return may_raise(*part); });
  }

  [[nodiscard]] bool is_length_of_variable(const ast::Call& call) const {
    const auto* callee = call.callee->as<ast::Name>();
    const auto* name = call.arguments.size() == 1 ? call.arguments[0].as<ast::Name>() : nullptr;
    return callee && callee->id == "len" && pass_.program.is_builtin("len", scope_) && name &&
           facts_.type_of(call.arguments[0]).is_sequence() &&
           !facts_.unbound_reads.contains(name->id);
  }

  /// An invariant is evaluated more often in the result than in a check of the loop.
  [[nodiscard]] Obstacle find_changing_invariant(const ast::Stmt& loop) const {
    const auto mutates = [&](const ast::Expr& part) {
      const auto* call = part.as<ast::Call>();
      if (!call) return false;
      if (const auto* method = call->callee->as<ast::Attribute>()) {
        return facts_.type_of(*method->object).kind() == Type::Kind::kList &&
               method->name != "count" && method->name != "index";
      }
      const Scope* callee = pass_.program.callee_of(part, scope_);
      return callee && pass_.facts.mutates_a_parameter(*callee);
    };
    for (const ast::Clause& clause : *invariants_of(loop)) {
      if (contains(clause.expression, mutates)) return "its invariant changes a list";
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_countable(const ast::For& loop) const {
    const ast::Call* range = range_call(loop, pass_.program, scope_);
    if (!range) {
      return facts_.type_of(*loop.iterable).is_sequence() &&
             pass_.program.is_builtin("len", scope_);
    }
    const std::vector<ast::Expr>& bounds = range->arguments;
    return !bounds.empty() && bounds.size() <= 3 && range->keywords.empty() &&
           direction_of(*range) &&
           std::all_of(bounds.begin(), bounds.end(), [&](const ast::Expr& bound) {
             return !bound.is<ast::Starred>() && facts_.type_of(bound) == Type::Kind::kInt;
           });
  }

  static std::string shared_list_message(const std::string& name) {
    return fmt::format("the list in '{}' may be shared, and 'havoc' would not reach its aliases",
                       name);
  }

  [[nodiscard]] Obstacle find_havoc_obstacle(const std::string& name, Type type) const {
    const std::optional<std::string> annotation = type.annotation();
    if (!annotation)
      return fmt::format("'{}' does not keep one type that 'havoc' can give it", name);
    if (!type.is_immutable() && !pass_.facts.is_sole_owner(name, scope_)) {
      return shared_list_message(name);
    }
    for (const std::string& builtin : free_names(code("bool, " + *annotation))) {
      if (!pass_.program.is_builtin(builtin, scope_)) {
        return fmt::format("'{}' does not name the built-in type here", builtin);
      }
    }
    return std::nullopt;
  }

  /// Whether no value that the variable has between rounds is ever used.
  [[nodiscard]] bool is_dead(const std::string& name, const LoopFacts& facts) const {
    const Variable variable = facts.head.get(name);
    return variable.type == Type::Kind::kNever ||
           (variable.may_be_unbound && !facts_.unbound_reads.contains(name) &&
            !pass_.facts.is_captured(name, scope_));
  }

  /// The variable of a `for`, if only its header assigns it: the count of rounds gives its value.
  [[nodiscard]] static const ast::Name* counted_variable(const ast::Stmt& loop) {
    const auto* node = loop.as<ast::For>();
    const auto* name = node ? node->target.as<ast::Name>() : nullptr;
    return name && !Bindings(node->body).counts.contains(name->id) ? name : nullptr;
  }

  [[nodiscard]] NameSet changed_variables(const ast::Stmt& loop) const {
    const LoopFacts& facts = facts_.loops.at(&loop);
    NameSet names = facts.effects.assigned;
    names.insert(facts.effects.mutated.begin(), facts.effects.mutated.end());
    if (const ast::Name* counted = counted_variable(loop)) names.erase(counted->id);
    std::erase_if(names, [&](const std::string& name) { return is_dead(name, facts); });
    return names;
  }

  ast::Block abstract(const ast::Stmt& loop) {
    const Span header = header_span(loop);
    const auto* plain = loop.as<ast::While>();
    Rounds rounds = plain ? Rounds{{}, {}, {}, plain->condition, {}} : counted_rounds(loop);
    std::vector<ast::Expr> conditions;
    for (const ast::Clause& clause : *invariants_of(loop)) {
      conditions.push_back(substitute(clause.expression, rounds.in_invariants));
    }
    const ast::Expr invariant = conjunction(std::move(conditions));

    ast::Block result = std::move(rounds.setup);
    result.emplace_back(header, ast::Assert{invariant, {}});
    for (const std::string& name : changed_variables(loop)) {
      add_havoc(name, facts_.loops.at(&loop).head.get(name), result);
    }
    append(result, std::move(rounds.after_havoc));
    result.emplace_back(header, ast::Assume{invariant});

    ast::Block round = std::move(rounds.begin_round);
    append(round, rewrite(*blocks(loop).front()));
    ast::Block orelse = rewrite(*blocks(loop).back());
    append(result,
           step_ == Step::kCutLoops
               ? as_branch(rounds.guard, cut_round(std::move(round), invariant), std::move(orelse))
               : as_scope(loop, rounds.guard, invariant, std::move(round), std::move(orelse)));
    return result;
  }

  static ast::Block as_branch(const ast::Expr& guard, ast::Block round, ast::Block orelse) {
    if (is_always_true(guard)) return round;
    if (round.empty()) round.emplace_back(Span{}, ast::Pass{});
    return {if_statement(guard, std::move(round), std::move(orelse))};
  }

  ast::Block as_scope(const ast::Stmt& loop, const ast::Expr& guard, const ast::Expr& invariant,
                      ast::Block round, ast::Block orelse) {
    const Span header = header_span(loop);
    if (!ends_abruptly(round)) round.emplace_back(header, ast::Continue{});
    LoopExit exit(std::move(orelse), pass_.names);
    ast::Block scope = std::move(exit.before_guard);
    if (is_always_true(guard)) {
      append(scope, std::move(round));
    } else {
      scope.push_back(if_statement(guard, std::move(round), std::move(exit.on_false_guard)));
    }
    ast::Block result;
    result.emplace_back(loop.span, ast::LoopScope{header, invariant, std::move(scope)});
    append(result, std::move(exit.after_loop));
    return result;
  }

  void add_havoc(const std::string& name, Variable variable, ast::Block& out) {
    const ast::Expr target(Span{}, ast::Name{name});
    if (!variable.may_be_unbound) {
      // The value at hand would not tell the type of an empty container's items.
      const bool is_scalar = variable.type.kind() < Type::Kind::kTuple;
      return out.push_back(havoc(target, is_scalar ? "" : *variable.type.annotation()));
    }
    const ast::Expr choice = pass_.names.fresh(name + "_is_assigned");
    out.push_back(havoc(choice, "bool"));
    out.push_back(if_statement(choice, {havoc(target, *variable.type.annotation())}));
  }

  Rounds counted_rounds(const ast::Stmt& loop) {
    const ast::For& node = *loop.as<ast::For>();
    const ast::Call* range = range_call(node, pass_.program, scope_);
    const ast::Expr index = pass_.names.fresh("index");
    Rounds rounds;
    Substitution parts{{"I", index}};
    std::string item = "S[N]";
    if (range) {
      item = range_item(*range, loop, parts, rounds.setup);
    } else {
      parts["S"] = fixed(*node.iterable, "items", loop, rounds.setup);
    }
    parts["NEXT"] = code(item, with(parts, "N", index));
    parts["LAST"] = code(item, with(parts, "N", code("I - 1", parts)));

    const char* before = range && direction_of(*range) == -1 ? ">" : "<";
    rounds.guard = code(range ? fmt::format("NEXT {} STOP", before) : "I < len(S)", parts);
    const std::string bounds =
        range ? fmt::format("I == 0 or I > 0 and LAST {} STOP", before) : "0 <= I <= len(S)";
    rounds.setup.push_back(assignment(index, code("0")));
    rounds.after_havoc = {havoc(index), {node.header, ast::Assume{code(bounds, parts)}}};
    if (const ast::Name* name = counted_variable(loop);
        name && !is_dead(name->id, facts_.loops.at(&loop))) {
      rounds.after_havoc.push_back(
          if_statement(code("I > 0", parts), {assignment(node.target, parts["LAST"])}));
    }
    rounds.in_invariants["_index"] = index;
    if (const auto* name = node.target.as<ast::Name>(); name && range) {
      rounds.in_invariants[name->id] = parts["NEXT"];
    }
    rounds.begin_round = {assignment(node.target, parts["NEXT"]),
                          assignment(index, code("I + 1", parts))};
    return rounds;
  }

  static Substitution with(Substitution parts, const std::string& name, ast::Expr value) {
    parts[name] = std::move(value);
    return parts;
  }

  /// Evaluates the range's bounds, and returns the pattern of its item number `N`.
  std::string range_item(const ast::Call& range, const ast::Stmt& loop, Substitution& parts,
                         ast::Block& setup) {
    const std::vector<ast::Expr>& bounds = range.arguments;
    // The start goes into invariants, where a comprehension could capture a name of the program.
    if (bounds.size() > 1) {
      parts["START"] = is_literal(bounds[0]) ? bounds[0] : saved(bounds[0], "start", setup);
    }
    parts["STOP"] = fixed(bounds[bounds.size() > 1 ? 1 : 0], "stop", loop, setup);
    if (bounds.size() < 3) return bounds.size() == 1 ? "N" : "START + N";
    const auto* negated = bounds[2].as<ast::Unary>();
    parts["STEP"] = negated ? *negated->operand : bounds[2];
    return negated ? "START - N * STEP" : "START + N * STEP";
  }

  /// An expression that keeps the present value of `value` throughout the loop.
  ast::Expr fixed(const ast::Expr& value, const std::string& stem, const ast::Stmt& loop,
                  ast::Block& setup) {
    const auto* name = value.as<ast::Name>();
    const bool stays = name && !facts_.loops.at(&loop).effects.assigned.contains(name->id) &&
                       !facts_.unbound_reads.contains(name->id);
    return stays || is_literal(value) ? value : saved(value, stem, setup);
  }

  ast::Expr saved(const ast::Expr& value, const std::string& stem, ast::Block& setup) {
    ast::Expr variable = pass_.names.fresh(stem);
    setup.push_back(assignment(variable, value));
    return variable;
  }

  Pass& pass_;
  const Scope& scope_;
  const ScopeFacts& facts_;
  Step step_;
};

}  // namespace

ast::Block introduce_loop_scopes(Pass& pass) {
  const Scope& top = pass.program.scopes().front();
  return LoopAbstractor(pass, top, Step::kLoopScopes).rewrite(*top.body);
}

ast::Block cut_loops(Pass& pass) {
  const Scope& top = pass.program.scopes().front();
  return LoopAbstractor(pass, top, Step::kCutLoops).rewrite(*top.body);
}

}  // namespace everypath::transform
