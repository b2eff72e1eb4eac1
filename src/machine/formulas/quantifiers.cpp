#include "machine/formulas/quantifiers.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "machine/formulas/summary.h"
#include "model/builtins.h"
#include "model/memory/reachability.h"
#include "model/sequences/cursors.h"
#include "model/sequences/sequence.h"
#include "model/tables/lookup.h"
#include "model/tables/table_type.h"
#include "model/tables/unordered.h"
#include "term/folding/binder.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

/// A range that cannot be longer is written out, which keeps the solver away from quantifiers.
constexpr std::int64_t kLongestExpansion = 16;
/// The same where the length is certain.
constexpr std::int64_t kLongestFixedExpansion = 512;

/// A fragment at each index of [low, high): one summary for each, or one for a bound variable.
class Instances {
 public:
  /// Nothing after an index that is sure to give `decisive` matters.
  Instances(Machine& machine, const Int& low, const Int& high, std::optional<bool> decisive,
            FunctionRef<Value(const Int&)> fragment)
      : low_(machine.settle(low)), high_(machine.settle(high)) {
    const Interval count = machine.bounds(high_ - low_);
    if (count.is_at_most(count.point() ? kLongestFixedExpansion : kLongestExpansion)) {
      for (std::int64_t offset = 0; offset < *count.upper; ++offset) {
        const Int index = low_ + offset;
        add(machine, index, {.condition = Bool(count.is_at_least(offset + 1)) || index < high_},
            fragment);
        if (decisive && cases_.back().summary.returns(*decisive).is_true()) break;
      }
      return;
    }
    variable_ =
        machine.terms().bound_variable(static_cast<unsigned>(machine.state().binders.size()));
    add(machine, *variable_, {low_ <= *variable_ && *variable_ < high_, variable_}, fragment);
  }

  /// Whether every instance is pure, and ends in a way that `accepts` is true of.
  [[nodiscard]] bool are_formulas(FunctionRef<bool(const Ending&)> accepts) const {
    return std::ranges::all_of(cases_, [&](const Case& each) {
      const Bool rejected =
          each.summary.where([&](const Ending& ending) { return Bool(!accepts(ending)); });
      return each.summary.is_pure() && rejected.is_false();
    });
  }

  [[nodiscard]] Bool all(FunctionRef<Bool(const Summary&)> holds) const {
    if (variable_) return for_all(*variable_, low_, high_, holds(cases_[0].summary));
    std::vector<Bool> parts;
    for (const Case& each : cases_) parts.push_back(implies(each.is_inside, holds(each.summary)));
    return conjunction(parts);
  }

  [[nodiscard]] Int sum() const {
    if (variable_) return sum_over(*variable_, low_, high_, cases_[0].summary.number());
    Int total;
    for (const Case& each : cases_)
      total = total + select(each.is_inside, each.summary.number(), 0);
    return total;
  }

  /// That `index` is the first at which `goes_on` fails, and that the fragment raises there.
  [[nodiscard]] Bool first_raises_at(const Int& index,
                                     FunctionRef<Bool(const Summary&)> goes_on) const {
    if (variable_) {
      const Summary& summary = cases_[0].summary;
      const Int earlier = store_of(*variable_).fresh_variable();
      const Bool passed(substitute(goes_on(summary), *variable_, earlier));
      return low_ <= index && index < high_ &&
             Bool(substitute(summary.raises(), *variable_, index)) &&
             for_all(earlier, low_, index, passed);
    }
    Bool passed = true;
    Bool found = false;
    for (const Case& each : cases_) {
      found = found || (passed && each.is_inside && index == each.index && each.summary.raises());
      passed = passed && goes_on(each.summary);
    }
    return found;
  }

  /// That the fragment raises before `goes_on` has failed.
  [[nodiscard]] Bool raises(FunctionRef<Bool(const Summary&)> goes_on) const {
    if (variable_) {
      return exists(*variable_, low_, high_, first_raises_at(*variable_, goes_on));
    }
    Bool rest = false;
    for (auto each = cases_.rbegin(); each != cases_.rend(); ++each) {
      rest = each->is_inside && (each->summary.raises() || (goes_on(each->summary) && rest));
    }
    return rest;
  }

  /// That the fragment raises at no other index.
  [[nodiscard]] Bool raises_only_at(const Int& index) const {
    if (variable_)
      return for_all(*variable_, low_, high_, *variable_ == index || !cases_[0].summary.raises());
    Bool only = true;
    for (const Case& each : cases_)
      only = only && implies(each.is_inside && each.summary.raises(), each.index == index);
    return only;
  }

 private:
  struct Case {
    Int index;
    Bool is_inside;
    Summary summary;
  };

  void add(Machine& machine, const Int& index, const Hypothesis& hypothesis,
           FunctionRef<Value(const Int&)> fragment) {
    Summary summary(machine, [&] { return fragment(index); }, hypothesis);
    summary.adopt(machine, variable_ ? for_all(*variable_, low_, high_, summary.axioms())
                                     : implies(hypothesis.condition, summary.axioms()));
    cases_.push_back({index, hypothesis.condition, std::move(summary)});
  }

  Int low_;
  Int high_;
  std::optional<Int> variable_;
  std::vector<Case> cases_;
};

constexpr auto kGivesValue = [](const Ending& ending) {
  return ending.is(Ending::Kind::kReturn) && ending.value.is_bound();
};

Name builtin_of(ir::Quantifier quantifier) {
  if (quantifier == ir::Quantifier::kSum) return "sum";
  return quantifier == ir::Quantifier::kAll ? Name("all") : Name("any");
}

/// The items of an iterable, each named by an index in [low, high). An index may have none.
struct Domain {
  Int low;
  Int high;
  std::function<Value(const Int&)> item_at;
};

/// Whether one register holds the object, and nothing else. `__reversed__` may return one it keeps.
bool has_one_holder(const State& state, const Value& object) {
  Reachability others(state.heap);
  others.add_old_objects();
  bool has_met_it = false;
  state.for_each_root([&](const Value& root) {
    if (!same(root, object) || std::exchange(has_met_it, true)) others.add(root);
  });
  return !others.reached()[object.ref()];
}

std::optional<Domain> domain_of(Machine& machine, const Value& iterable, bool is_disposable) {
  // Over a range the variable is the item itself, which gives the solver plain patterns.
  if (iterable.is(Kind::kRange) && (iterable.as<Range>().stride == 1).is_true()) {
    return Domain{iterable.as<Range>().start, iterable.as<Range>().stop,
                  [](const Int& index) { return Value(index); }};
  }
  if (const std::optional<IndexedView> view = indexed_view(machine, iterable)) {
    return Domain{0, view->items.size(),
                  [&machine, view](const Int& index) { return view->at(machine, index); }};
  }
  if (const std::optional<NumberedItems> entries = NumberedItems::of(machine, iterable)) {
    return Domain{0, entries->count(),
                  [&machine, entries](const Int& index) { return entries->at(machine, index); }};
  }
  const IndexedCursor* cursor = is_disposable ? unused_cursor(machine, iterable) : nullptr;
  if (cursor && (iterable.ref() & Step::kPreludeBit) == 0 &&
      has_one_holder(machine.state(), iterable)) {
    return Domain{0, cursor->extent(machine), [&machine, iterable](const Int& index) {
                    return machine.read<IndexedCursor>(iterable).item(machine, index);
                  }};
  }
  return std::nullopt;
}

bool may_be_caught(const Machine& machine) {
  for (const Frame* frame = machine.state().frame.get(); frame; frame = frame->caller.get()) {
    if (frame->site().handler != ir::kAbsent) return true;
  }
  return false;
}

}  // namespace

std::optional<Bool> Machine::for_all(const Int& low, const Int& high, IndexPredicate holds) {
  if (is_concrete()) {
    for (Int index = low; (index < high).is_true(); index = index + 1) {
      budget_.tick();
      std::optional<Bool> verdict = holds(index);
      if (!verdict || !verdict->is_true()) return verdict;
    }
    return Bool(true);
  }
  const Instances instances(*this, low, high, false, [&](const Int& index) {
    const std::optional<Bool> verdict = holds(index);
    return verdict ? Value(*verdict) : Value();
  });
  if (!instances.are_formulas(kGivesValue)) return std::nullopt;
  return instances.all([](const Summary& summary) { return summary.returns(true); });
}

std::optional<Int> Machine::sum_over(const Int& low, const Int& high,
                                     FunctionRef<std::optional<Int>(const Int&)> term) {
  if (is_concrete()) {
    Int total;
    for (Int index = low; (index < high).is_true(); index = index + 1) {
      budget_.tick();
      const std::optional<Int> summand = term(index);
      if (!summand) return std::nullopt;
      total = total + *summand;
    }
    return total;
  }
  const Instances instances(*this, low, high, std::nullopt, [&](const Int& index) {
    const std::optional<Int> summand = term(index);
    return summand ? Value(*summand) : Value();
  });
  return instances.are_formulas(kGivesValue) ? std::optional(instances.sum()) : std::nullopt;
}

Value quantify(Machine& machine, ir::Quantifier quantifier, const Value& callee,
               const Value& iterable, const Value& body, bool is_disposable) {
  // A formula about a set does not depend on its order, as a loop over it would.
  const bool is_unordered =
      is_set(iterable) && !machine.read<HashTable>(iterable).has_known_order();
  if (machine.is_concrete() && !is_unordered) return {};
  if (!same(callee, find_builtin(machine, builtin_of(quantifier)))) return {};
  const std::optional<Domain> domain = domain_of(machine, iterable, is_disposable);
  if (!domain) return {};
  const Int size = machine.settle(domain->high - domain->low);
  if (size.is_constant() && (size > kLongestFixedExpansion).is_true()) return {};

  const bool is_all = quantifier == ir::Quantifier::kAll;
  const auto run_body = [&](const Int& index) {
    const Value item = domain->item_at(index);
    return item.is_bound() ? machine.call(body, std::span(&item, 1)) : Bool(is_all);
  };
  if (quantifier == ir::Quantifier::kSum) {
    const Instances summands(machine, domain->low, domain->high, std::nullopt, run_body);
    const bool are_ints = summands.are_formulas(
        [](const Ending& ending) { return kGivesValue(ending) && ending.value.is_integral(); });
    return are_ints ? Value(summands.sum()) : Value();
  }
  const Instances instances(machine, domain->low, domain->high,
                            is_unordered ? std::nullopt : std::optional(!is_all), run_body);
  if (!instances.are_formulas([](const Ending& ending) {
        return kGivesValue(ending) || ending.is(Ending::Kind::kException);
      })) {
    return {};
  }

  const auto goes_on = [&](const Summary& summary) { return summary.returns(is_all); };
  const Bool finishes = instances.all(goes_on);
  const Bool raises = instances.raises(goes_on);
  if (is_unordered) {
    const Bool never_raises =
        instances.all([](const Summary& summary) { return !summary.raises(); });
    const Bool never_stops =
        instances.all([&](const Summary& summary) { return !summary.returns(!is_all); });
    if (!machine.entails(never_raises || never_stops)) depend_on_order(machine, iterable);
  }
  if (raises.is_false()) return is_all ? finishes : !finishes;
  if (machine.decide(finishes)) return Bool(is_all);
  if (!machine.decide(raises)) return Bool(!is_all);
  // The proof of a callee's contract is nested too, but it runs a program, and wants the exception.
  if (machine.is_nested() && !machine.policy().drains_generator && !may_be_caught(machine)) {
    machine.end({.kind = Ending::Kind::kException});  // a formula does not ask which
  }
  const Int index(machine.fresh(Sort::kInt, "the first item that raises"));
  machine.define(instances.first_raises_at(index, goes_on));
  if (is_unordered && !machine.entails(instances.raises_only_at(index)))
    depend_on_order(machine, iterable);
  return machine.hand_over("runtime.entry.as_in_a_generator", {body, domain->item_at(index)});
}

}  // namespace everypath
