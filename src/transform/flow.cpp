#include "transform/flow.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "syntax/walk.h"
#include "transform/build.h"
#include "transform/evaluator.h"

namespace everypath::transform {
namespace {

bool may_end_abruptly(const ast::Block& block) {
  bool found = false;
  ast::walk(block, [&](const ast::Stmt& statement) {
    found = found || is_abrupt(statement);
    return !found && !ast::is_definition(statement);
  });
  return found;
}

class Flow {
 public:
  Flow(const Scope& scope, Facts& facts)
      : scope_(scope), program_(facts.program()), own_(facts.of(scope)), values_(scope, facts) {}

  void run() {
    store().is_reachable = true;
    for (std::size_t i = 0; i < own_.parameters.size(); ++i) {
      store().variables[scope_.function->parameters[i].name] = {own_.parameters[i], false};
    }
    if (scope_.is_summary()) return summarize();
    block(*scope_.body);
    if (store().is_reachable) own_.returns = own_.returns.join(Type::Kind::kNone);
  }

 private:
  struct LoopExits {
    Store broken;
    Store continued;
  };
  struct FrameExit {
    const ast::Expr* result = nullptr;
    Store returned;
  };

  /// A body of `...` may change any list that it is given, and may return one of them.
  void summarize() {
    for (const auto& [name, variable] : store().variables) {
      if (variable.type.is_immutable()) continue;
      own_.effects.mutated.insert(name);
      if (!variable.type.annotation() || !own_.returns.is_immutable()) own_.aliased.insert(name);
    }
  }

  Store& store() { return values_.store; }
  void jump_to(Store& target) { target.join(std::exchange(store(), {})); }

  void block(const ast::Block& statements) {
    for (const ast::Stmt& item : statements) {
      if (store().is_reachable) statement(item);
    }
  }

  void statement(const ast::Stmt& item) {
    if (const auto* node = item.as<ast::If>()) return branch(*node);
    if (const auto* node = item.as<ast::While>()) return while_loop(item, *node);
    if (const auto* node = item.as<ast::For>()) return for_loop(item, *node);
    if (const auto* node = item.as<ast::Try>()) return attempt(item, *node);
    if (const auto* node = item.as<ast::MethodFrame>()) return method_frame(*node);
    if (const auto* node = item.as<ast::LoopScope>()) return loop_scope(*node);
    if (const auto* node = item.as<ast::Assign>()) return assign(*node);
    if (const auto* node = item.as<ast::AugAssign>()) return augment(*node);
    if (const auto* node = item.as<ast::AnnAssign>()) return annotate(*node);
    if (const auto* node = item.as<ast::Havoc>()) return havoc(*node);
    if (const auto* node = item.as<ast::Return>()) return leave(*node);
    if (item.is<ast::Break>()) return jump_to(loops_.back().broken);
    if (item.is<ast::Continue>()) return jump_to(loops_.back().continued);
    if (item.is<ast::ExprStmt>() || item.is<ast::Assert>() || item.is<ast::Assume>() ||
        item.is<ast::Raise>() || item.is<ast::Pass>()) {
      for (const ast::Expr* part : expressions(item)) values_.inspect(*part);
      if (item.is<ast::Raise>()) store() = {};
      return;
    }
    if (item.is<ast::With>() || item.is<ast::Match>()) return unfollowed_compound(item);
    unfollowed(item);
  }

  void assign(const ast::Assign& node) {
    const auto* left = node.targets.front().as<ast::Tuple>();
    const auto* right = node.value.as<ast::Tuple>();
    const auto is_starred = [](const ast::Expr& part) { return part.is<ast::Starred>(); };
    if (node.targets.size() == 1 && left && right && left->items.size() == right->items.size() &&
        std::none_of(left->items.begin(), left->items.end(), is_starred) &&
        std::none_of(right->items.begin(), right->items.end(), is_starred)) {
      return assign_pairwise(left->items, right->items);
    }
    const Type type = values_.evaluate(node.value);
    for (const ast::Expr& target : node.targets) {
      values_.assign(target, type, node.targets.size() == 1 && values_.is_fresh(node.value));
    }
  }

  void assign_pairwise(const std::vector<ast::Expr>& targets,
                       const std::vector<ast::Expr>& sources) {
    std::vector<Type> types;
    for (const ast::Expr& source : sources) types.push_back(values_.evaluate(source));
    for (std::size_t i = 0; i < targets.size(); ++i) {
      values_.assign(targets[i], types[i], values_.is_fresh(sources[i]));
    }
  }

  void augment(const ast::AugAssign& node) {
    const Type left = values_.inspect(node.target);
    const Type right = values_.inspect(node.value);
    if (left.kind() < Type::Kind::kList) {
      return values_.assign(node.target, result_of(node.op, left, right), /*is_fresh=*/true);
    }
    values_.mutate(node.target, right.item());
    values_.assign(node.target, left.kind() == Type::Kind::kList ? left : Type::Kind::kUnknown,
                   /*is_fresh=*/true);
  }

  void annotate(const ast::AnnAssign& node) {
    const Type declared = program_.declared(*node.annotation, scope_).type;
    if (!node.value) {
      const bool is_input = !scope_.function && node.target.is<ast::Name>();
      if (is_input) values_.assign(node.target, declared, /*is_fresh=*/true);
      return;
    }
    const auto* list = node.value->as<ast::List>();
    const bool says_items = list && list->items.empty() && declared.kind() == Type::Kind::kList;
    values_.assign(node.target, says_items ? declared : values_.evaluate(*node.value),
                   values_.is_fresh(*node.value));
  }

  void havoc(const ast::Havoc& node) {
    if (node.annotation) {
      return values_.assign(node.target, program_.declared(*node.annotation, scope_).type, true);
    }
    const Store before = store();
    const Type type = values_.inspect(node.target);
    const bool is_scalar = type.kind() < Type::Kind::kTuple;
    values_.assign(node.target, is_scalar ? type : type.join(Type::Kind::kData), /*is_fresh=*/true);
    store().join(before);
  }

  void leave(const ast::Return& node) {
    const auto* name = node.value ? node.value->as<ast::Name>() : nullptr;
    const bool hands_over = frames_.empty() && name && !scope_.has_parameter(name->id);
    Type type = Type::Kind::kNone;
    if (node.value)
      type = hands_over ? values_.inspect(*node.value) : values_.evaluate(*node.value);
    if (!frames_.empty()) return leave_frame(type);
    own_.returns = own_.returns.join(type);
    store() = {};
  }

  void leave_frame(Type type) {
    values_.assign(*frames_.back().result, type, /*is_fresh=*/false);
    jump_to(frames_.back().returned);
  }

  void method_frame(const ast::MethodFrame& node) {
    frames_.push_back({&node.result, {}});
    block(node.body);
    if (store().is_reachable) leave_frame(Type::Kind::kNone);
    store() = std::move(frames_.back().returned);
    frames_.pop_back();
  }

  void loop_scope(const ast::LoopScope& node) {
    LoopExits exits = loop_body(node.body);
    store() = std::move(exits.continued);
    if (store().is_reachable) values_.inspect(node.invariant);
    store() = std::move(exits.broken);
  }

  void branch(const ast::If& node) {
    values_.inspect(node.condition);
    Store other = store();
    block(node.body);
    std::swap(other, store());
    block(node.orelse);
    store().join(other);
  }

  LoopExits loop_body(const ast::Block& body) {
    loops_.emplace_back();
    block(body);
    LoopExits exits = std::move(loops_.back());
    loops_.pop_back();
    jump_to(exits.continued);
    return exits;
  }

  /// Runs rounds until the head is stable, and leaves the store there. Returns the one at `break`.
  template <typename BeginRound>
  Store iterate(const ast::Stmt& loop, const ast::Block& body, BeginRound begin_round) {
    LoopFacts& facts = own_.loops[&loop];
    facts.catching = values_.catching;
    facts.head.join(store());
    values_.open_loops.push_back(&facts.effects);
    while (true) {
      const Store head = store() = facts.head;
      begin_round();
      LoopExits exits = loop_body(body);
      facts.head.join(exits.continued);
      if (facts.head != head) continue;
      values_.open_loops.pop_back();
      store() = head;
      return std::move(exits.broken);
    }
  }

  void while_loop(const ast::Stmt& loop, const ast::While& node) {
    const Store broken = iterate(loop, node.body, [&] {
      for (const ast::Clause& clause : node.invariants) values_.inspect(clause.expression);
      values_.inspect(node.condition);
    });
    if (is_always_true(node.condition)) store() = {};
    block(node.orelse);
    store().join(broken);
  }

  void for_loop(const ast::Stmt& loop, const ast::For& node) {
    const Type item = values_.items_of(*node.iterable);
    const Store broken = iterate(loop, node.body, [&] {
      values_.binders["_index"] = Type::Kind::kInt;
      if (const auto* name = node.target.as<ast::Name>();
          name && range_call(node, program_, scope_)) {
        values_.binders[name->id] = Type::Kind::kInt;
      }
      for (const ast::Clause& clause : node.invariants) values_.inspect(clause.expression);
      values_.binders.clear();
      if (node.is_async || item == Type::Kind::kUnknown) values_.give_up(node.iterable->span);
      values_.assign(node.target, item, /*is_fresh=*/false);
    });
    // The iterator holds its list, which matters if the loop changes that.
    for (const std::string& name : free_names(*node.iterable)) {
      if (own_.loops[&loop].effects.mutated.contains(name) && !range_call(node, program_, scope_)) {
        own_.aliased.insert(name);
      }
    }
    block(node.orelse);
    store().join(broken);
  }

  /// Runs `inside`, and returns every store that an exception from it may find.
  template <typename Inside>
  Store guard(Catching level, Inside inside) {
    Store interrupted = store();
    const Catching outer = std::exchange(values_.catching, std::max(values_.catching, level));
    values_.open_attempts.push_back(&interrupted);
    inside();
    values_.open_attempts.pop_back();
    values_.catching = outer;
    return interrupted;
  }

  void attempt(const ast::Stmt& item, const ast::Try& node) {
    const bool overrides = may_end_abruptly(node.finally);
    const Store anywhere = guard(overrides ? Catching::kAnything : Catching::kNothing, [&] {
      const Store raised = guard(catching_of(item, program_, scope_), [&] { block(node.body); });
      block(node.orelse);
      Store after = store();
      for (const ast::Handler& handler : node.handlers) {
        store() = raised;
        if (node.is_star) store().join(after);  // several of its handlers may run
        if (handler.type) values_.defer(*handler.type);
        block(handler.body);
        after.join(store());
      }
      store() = std::move(after);
    });
    if (!node.finally.empty()) finally(node.finally, anywhere);
  }

  void finally(const ast::Block& body, const Store& anywhere) {
    store() = anywhere;
    block(body);
    // It also runs on the way to wherever the statement jumped.
    const auto pass_through = [&](Store& target) {
      if (target.is_reachable) target.join(store());
    };
    if (!loops_.empty()) {
      pass_through(loops_.back().broken);
      pass_through(loops_.back().continued);
    }
    if (!frames_.empty()) pass_through(frames_.back().returned);
  }

  /// Any of its blocks may run, or stop at any point.
  void unfollowed_compound(const ast::Stmt& item) {
    values_.give_up(header_span(item));
    for (const ast::Expr* part : expressions(item)) values_.evaluate(*part);
    const Store before = store();
    store() = guard(catching_of(item, program_, scope_), [&] {
      for (const ast::Block* inner : blocks(item)) {
        store() = before;
        block(*inner);
      }
    });
  }

  /// Definitions, imports and the like, which bind only names that are not followed.
  void unfollowed(const ast::Stmt& item) {
    if (scope_.function || !loops_.empty() || item.is<ast::Delete>())
      values_.give_up(header_span(item));
    for (const ast::Expr* part : expressions(item)) values_.defer(*part);
    if (const auto* definition = item.as<ast::ClassDef>()) {
      ast::walk(definition->body, [&](const ast::Stmt& member) {
        for (const ast::Expr* part : expressions(member)) values_.defer(*part);
        return !member.is<ast::FunctionDef>();
      });
    }
  }

  const Scope& scope_;
  const Program& program_;
  ScopeFacts& own_;
  Evaluator values_;
  std::vector<LoopExits> loops_;
  std::vector<FrameExit> frames_;
};

}  // namespace

void analyse_flow(const Scope& scope, Facts& facts) { Flow(scope, facts).run(); }

Catching catching_of(const ast::Stmt& statement, const Program& program, const Scope& scope) {
  const auto* node = statement.as<ast::Try>();
  if (!node) return statement.is<ast::With>() ? Catching::kAnything : Catching::kNothing;
  Catching level = may_end_abruptly(node->finally) ? Catching::kAnything : Catching::kNothing;
  for (const ast::Handler& handler : node->handlers) {
    level = std::max(level,
                     handler.type ? program.catching(*handler.type, scope) : Catching::kAnything);
  }
  return level;
}

const ast::Call* range_call(const ast::For& loop, const Program& program, const Scope& scope) {
  const auto* call = loop.iterable->as<ast::Call>();
  const auto* name = call ? call->callee->as<ast::Name>() : nullptr;
  return name && name->id == "range" && program.is_builtin("range", scope) ? call : nullptr;
}

bool is_always_true(const ast::Expr& condition) {
  return condition.is<ast::Bool>() && condition.as<ast::Bool>()->value;
}

}  // namespace everypath::transform
