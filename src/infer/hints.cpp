#include "infer/hints.h"

#include <algorithm>

#include "infer/formula_writer.h"
#include "support/ranges.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

constexpr std::size_t kLargestMinedFact = 400;
constexpr std::size_t kMostHints = 24;

/// Restates terms of a path over the quantities, as they were at one use.
class Restater {
 public:
  Restater(const std::vector<Term>& quantities, const Observation& observation) {
    for (const Term& quantity : quantities) {
      const Term& value = observation.value_of(quantity);
      if (value.is_constant()) continue;
      if (is_item(quantity)) {
        if (op_of(value) == Op::kApply && operands_of(value).size() == 1 &&
            same(operands_of(value)[0], operands_of(quantity)[0]))
          sequences_.emplace(symbol_of(value), symbol_of(quantity));
      } else if (op_of(value) != Op::kSum) {
        scalars_.emplace(value, quantity);
      }
    }
    for (const Term& quantity : quantities) {
      if (is_item(quantity) || op_of(observation.value_of(quantity)) != Op::kSum) continue;
      const LinearForm form = linear_form(Int(observation.value_of(quantity)));
      const auto& [coefficient, term] = form.summands[0];
      if (form.summands.size() == 1 && (abs(coefficient) == 1).is_true())
        scalars_.emplace(term, coefficient * (Int(quantity) - form.constant));
    }
  }

  [[nodiscard]] Term restate(const Term& term) const {
    const auto scalar = [&](const Term& part) {
      const auto found = scalars_.find(part);
      return found == scalars_.end() ? std::nullopt : std::optional(found->second);
    };
    const auto item = [&](const Term& part) {
      if (op_of(part) != Op::kApply) return part;
      const auto found = sequences_.find(symbol_of(part));
      return found == sequences_.end() ? part : found->second(Int(operands_of(part)[0]));
    };
    return rewrite(term, {scalar, item});
  }

 private:
  TermMap<Term> scalars_;
  std::unordered_map<Symbol, Symbol, SymbolHash> sequences_;
};

/// An index that counts from the end if it is negative is taken not to be.
Term without_wrapping(const Term& term) {
  const auto unwrap = [](const Term& part) {
    if (!is_item(part)) return part;
    const Term& index = operands_of(part)[0];
    if (op_of(index) != Op::kSelect) return part;
    const Int first(operands_of(index)[1]);
    const Int second(operands_of(index)[2]);
    return symbol_of(part)(size_of(first) < size_of(second) ? first : second);
  };
  return rewrite(term, {.after = unwrap});
}

/// The conditions and products in a restated term that can be written as Python.
void mine(const Term& term, std::vector<Term>& found) {
  visit_subterms(without_wrapping(term), [&](const Term& part) {
    const Op op = op_of(part);
    const bool is_condition = op == Op::kAtMost || op == Op::kEqual || op == Op::kForAll;
    if ((is_condition && write_formula(Bool(part))) ||
        (op == Op::kProduct && write_formula(Int(part) == 1)))
      add_new(found, part);
    return !is_binder(op);
  });
}

void mine_clause(const HornSystem& system, const HornClause& clause, std::vector<Term>& found) {
  for (const Use* premise : clause.premises) {
    const Restater restater(system.predicates[premise->predicate].quantities, premise->observation);
    for (const Fact& fact : clause.path.facts(premise->facts_before)) {
      if (fact.role != Role::kAxiom && size_of(fact.condition) <= kLargestMinedFact)
        mine(restater.restate(fact.condition), found);
    }
    if (!clause.conclusion) continue;
    for (const Term& quantity : system.predicates[clause.conclusion->predicate].quantities) {
      const Term& value = clause.conclusion->observation.value_of(quantity);
      if (!is_item(quantity) && size_of(value) <= kLargestMinedFact)
        mine(restater.restate(value), found);
    }
  }
}

/// Whether `term` speaks only of `quantities`.
bool is_over(const Term& term, const std::vector<Term>& quantities) {
  return std::ranges::all_of(symbols_in(term), [&](const Symbol& symbol) {
    return std::ranges::any_of(quantities,
                               [&](const Term& each) { return symbol_of(each) == symbol; });
  });
}

void note_entry(const Predicate& predicate, const Observation& entry, Hints& hints,
                std::vector<Term>& found) {
  std::vector<Term> fixed = predicate.quantities;
  std::erase_if(fixed, [&](const Term& each) { return predicate.changing.contains(each); });
  const Restater by_fixed(fixed, entry);
  const Restater by_any(predicate.quantities, entry);
  for (const Int& counter : counters_of(predicate)) {
    const Int value(entry.value_of(counter));
    const Int start(by_fixed.restate(value));
    if (is_over(start, fixed) && !reads_items(start)) hints.starts.emplace(counter, start);
    if (op_of(value) != Op::kProduct) continue;
    Int product = 1;
    for (const Term& factor : operands_of(value)) product = product * Int(by_any.restate(factor));
    mine(product, found);
  }
}

}  // namespace

bool reads_items(const Term& term) {
  return is_hard(term) || std::ranges::any_of(symbols_in(term), [](const Symbol& symbol) {
           return symbol.spec().arity > 0;
         });
}

std::vector<Int> numbers_of(const Predicate& predicate) {
  std::vector<Int> numbers;
  for (const Term& quantity : predicate.quantities) {
    if (quantity.sort() == Sort::kInt && !is_item(quantity)) numbers.emplace_back(quantity);
  }
  return numbers;
}

std::vector<Int> counters_of(const Predicate& predicate) {
  std::vector<Int> counters = numbers_of(predicate);
  std::erase_if(counters, [&](const Int& each) { return !predicate.changing.contains(each); });
  return counters;
}

std::vector<Hints> gather_hints(const HornSystem& system) {
  std::vector<Hints> all(system.predicates.size());
  std::vector<Term> found;
  for (const Goal& goal : system.goals) mine_clause(system, goal.clause, found);
  for (const HornClause& step : system.steps) {
    mine_clause(system, step, found);
    const std::size_t number = step.conclusion->predicate;
    if (!contains(step.premises, number, &Use::predicate))
      note_entry(system.predicates[number], step.conclusion->observation, all[number], found);
  }
  for (std::size_t number = 0; number < all.size(); ++number) {
    Hints& hints = all[number];
    for (const Term& term : found) {
      if (!is_over(term, system.predicates[number].quantities)) continue;
      if (term.sort() == Sort::kInt) {
        if (!reads_items(term)) hints.products.emplace_back(term);
      } else if (auto& list = reads_items(term) ? hints.about_items : hints.comparisons;
                 list.size() < kMostHints) {
        list.emplace_back(term);
      }
    }
  }
  return all;
}

}  // namespace everypath
