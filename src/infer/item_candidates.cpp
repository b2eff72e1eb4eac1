// Guesses about the items of sequences.

#include <algorithm>
#include <optional>

#include "infer/candidates.h"
#include "infer/formula_writer.h"
#include "term/folding/binder.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

constexpr std::size_t kMostItemCandidates = 120;

/// That no index in `term` is negative or too large. Indices are taken to be monotonic in a bound
/// variable, so the ends of its range stand for all of it.
Bool is_defined(const Term& term) {
  Bool defined = true;
  visit_subterms(term, [&](const Term& part) {
    const std::span<const Term> parts = operands_of(part);
    if (is_item(part))
      defined = defined && Int(parts[0]) >= 0 && Int(parts[0]) < length_around(part);
    if (!is_binder(op_of(part))) return true;
    const Int variable = store_of(part).fresh_variable();
    const Int low(parts[2]);
    const Int high(parts[3]);
    for (const Bool& each : conjuncts_of(is_defined(instantiate(part, variable)))) {
      const Bool at_low(substitute(each, variable, low));
      const Bool at_high(substitute(each, variable, high - 1));
      // Of `0 <= k` only the low end matters, and of `k < n` only the high one.
      const bool fails_upwards = !Model({{variable, Int(INT32_MAX)}}).satisfies(each);
      defined = defined && (fails_upwards ? at_high : at_low);
    }
    return false;
  });
  return defined;
}

/// A body without the checks of indices that do not depend on its variable.
Term about(const Int& variable, const Term& body) {
  if (body.sort() != Sort::kBool) return body;
  std::vector<Bool> parts = conjuncts_of(Bool(body));
  std::erase_if(parts, [&](const Bool& part) { return !occurs_in(variable, part); });
  return conjunction(parts);
}

class ItemGuesser {
 public:
  ItemGuesser(const Predicate& predicate, const Hints& hints)
      : predicate_(predicate), hints_(hints), counters_(counters_of(predicate)) {}

  std::vector<Bool> guess() {
    for (const Bool& hint : hints_.about_items) {
      add_both_ways(hint);
      if (const std::optional<Term> binder = first_binder(hint)) {
        narrow(hint, *binder);
      } else {
        generalize(hint);
      }
    }
    add_under_flags();
    if (guesses_.size() > kMostItemCandidates) guesses_.resize(kMostItemCandidates);
    return std::move(guesses_);
  }

 private:
  static std::optional<Term> first_binder(const Term& term) {
    std::optional<Term> binder;
    visit_subterms(term, [&](const Term& part) {
      if (!binder && is_binder(op_of(part))) binder = part;
      return !binder;
    });
    return binder;
  }

  void add(const Bool& guess) {
    const Bool guarded = is_defined(guess) && guess;
    const auto is_known = [&](const Symbol& symbol) {
      return std::ranges::any_of(predicate_.quantities,
                                 [&](const Term& each) { return symbol_of(each) == symbol; });
    };
    if (std::ranges::all_of(symbols_in(guarded), is_known) && write_formula(guarded))
      add_new(guesses_, guarded);
  }
  void add_both_ways(const Bool& guess) {
    add(guess);
    add(!guess);
  }

  /// What is wanted of a whole range at the end may hold of the part before or after a counter.
  void narrow(const Bool& hint, const Term& binder) {
    const Int variable = store_of(binder).fresh_variable();
    const Term body = about(variable, instantiate(binder, variable));
    const auto with_range = [&](const Int& low, const Int& high) {
      const Term narrowed = body.sort() == Sort::kBool
                                ? Term(for_all(variable, low, high, Bool(body)))
                                : Term(sum_over(variable, low, high, Int(body)));
      add_both_ways(Bool(substitute(hint, binder, narrowed)));
    };
    const Int low(operands_of(binder)[2]);
    const Int high(operands_of(binder)[3]);
    for (const Int& counter : counters_) {
      if (occurs_in(counter, body)) continue;
      with_range(low, counter);
      with_range(counter, high);
      with_range(counter + 1, high);
      if (!high.is_constant() && op_of(high) == Op::kSum)
        with_range(low, counter + linear_form(high).constant);
    }
  }

  /// What a round finds out about the item at a counter may hold of all the items that it passed.
  void generalize(const Bool& hint) {
    const Int variable = store_of(hint).fresh_variable();
    std::vector<Term> items;
    visit_subterms(hint, [&](const Term& part) {
      if (is_item(part)) items.push_back(part);
      return true;
    });
    const auto add_over = [&](const Int& low, const Int& high, const Bool& body) {
      add(for_all(variable, low, high, body));
      add(for_all(variable, low, high, !body));
    };
    for (const Term& item : items) {
      const Int index(operands_of(item)[0]);
      add_over(0, length_around(item), Bool(substitute(hint, item, symbol_of(item)(variable))));
      for (const Int& counter : counters_) {
        if (index.is_constant() || !occurs_in(counter, index)) continue;
        const Bool body(substitute(hint, counter, variable));
        const Int start = hints_.starts.contains(counter) ? hints_.starts.at(counter) : Int();
        add_over(start, counter, body);
        add_over(counter + 1, start + 1, body);
        if (!same(start, Int())) add_over(0, counter, body);
      }
    }
  }

  void add_under_flags() {
    const std::vector<Bool> plain = guesses_;
    for (const Term& flag : predicate_.quantities) {
      if (flag.sort() != Sort::kBool || !predicate_.changing.contains(flag)) continue;
      for (const Bool& guess : plain) {
        add_new(guesses_, Bool(flag) || guess);
        add_new(guesses_, !Bool(flag) || guess);
      }
    }
  }

  const Predicate& predicate_;
  const Hints& hints_;
  std::vector<Int> counters_;
  std::vector<Bool> guesses_;
};

}  // namespace

std::vector<Bool> item_candidates(const Predicate& predicate, const Hints& hints) {
  return ItemGuesser(predicate, hints).guess();
}

}  // namespace everypath
