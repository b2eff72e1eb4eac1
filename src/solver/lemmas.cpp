#include "solver/lemmas.h"

#include <array>
#include <optional>
#include <vector>

#include "support/ranges.h"
#include "term/folding/binder.h"
#include "term/inspect.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

Int low_of(const Term& binder) { return Int(operands_of(binder)[2]); }
Int high_of(const Term& binder) { return Int(operands_of(binder)[3]); }
Int item_at(const Term& sum, const Int& index) { return Int(instantiate(sum, index)); }

Bool is_in_range(const Term& binder, const Int& index) {
  return low_of(binder) <= index && index < high_of(binder);
}

/// The sum of the same items over another range.
Int sum_between(const Term& sum, const Int& low, const Int& high) {
  const Int index = store_of(sum).fresh_variable();
  return sum_over(index, low, high, item_at(sum, index));
}

/// A mapping of keys to keys, such as to upper case, has too many values to say anything of them.
Interval values_of(const TableStretch& stretch, const Table& table) {
  if (table.default_shifts) return {};
  const Interval value{stretch.value, stretch.value};
  return stretch.shifts ? stretch.keys + value : value;
}

/// The index `offset + variable`, or `offset - variable`.
struct Shift {
  Int offset;
  bool is_reversed = false;
};

/// How `body` shifts the variable in an argument, if it applies no function to the variable itself.
std::optional<Shift> shift_of_indices(const Term& body, const Int& variable) {
  std::optional<Shift> shift;
  bool is_plain = false;
  visit_subterms(body, [&](const Term& part) {
    if (op_of(part) != Op::kApply) return (features_of(part) & kHasVariable) != 0;
    for (const Term& argument : operands_of(part)) {
      is_plain = is_plain || same(argument, variable);
      if (shift || is_under_binder(argument) || !occurs_in(variable, argument)) continue;
      for (const Shift& guess :
           {Shift{Int(argument) - variable}, {Int(argument) + variable, true}}) {
        if (!occurs_in(variable, guess.offset)) shift = guess;
      }
    }
    return true;
  });
  return is_plain ? std::nullopt : shift;
}

Term shift_to_plain_index(const Term& term) {
  if (op_of(term) != Op::kForAll) return term;
  const Int index = store_of(term).fresh_variable();
  const std::optional<Shift> shift = shift_of_indices(instantiate(term, index), index);
  if (!shift) return term;
  const Int& offset = shift->offset;
  if (shift->is_reversed) {
    return for_all(index, offset - high_of(term) + 1, offset - low_of(term) + 1,
                   Bool(instantiate(term, offset - index)));
  }
  return for_all(index, low_of(term) + offset, high_of(term) + offset,
                 Bool(instantiate(term, index - offset)));
}

}  // namespace

Bool bit_lemma(const Term& operation) {
  const Int left(operands_of(operation)[0]);
  const Int right(operands_of(operation)[1]);
  const Int common = bit_and(left, right);
  const auto one_sided = [&](const Int& one, const Int& other) {
    return implies(one >= 0 || other < 0, common <= one) && implies(one == -1, common == other);
  };
  const auto is_odd = [](const Int& value) { return floor_mod(value, 2) == 1; };
  return conjunction(std::array{
      one_sided(left, right),
      one_sided(right, left),
      iff(common < 0, left < 0 && right < 0),
      iff(left + right < common, left < 0 || right < 0),
      implies(left == right, common == left),
      iff(is_odd(common), is_odd(left) && is_odd(right)),
  });
}

Bool instance_at(const Term& quantifier, const Int& index) {
  return implies(is_in_range(quantifier, index), Bool(instantiate(quantifier, index)));
}

Bool counterexample_lemma(const Term& quantifier) {
  return Bool(quantifier) || !instance_at(quantifier, store_of(quantifier).fresh_variable());
}

Bool empty_range_lemma(const Term& binder) {
  return implies(high_of(binder) <= low_of(binder),
                 op_of(binder) == Op::kForAll ? Bool(binder) : Int(binder) == 0);
}

Int length_of_range(const Term& binder) { return high_of(binder) - low_of(binder); }

Bool expansion_lemma(const Term& binder, std::int64_t length) {
  std::vector<Bool> instances;
  Int total = 0;
  for (std::int64_t at = 0; at < length; ++at) {
    const Bool is_present = at < length_of_range(binder);
    if (is_present.is_false()) break;
    const Term item = instantiate(binder, low_of(binder) + at);
    if (item.sort() == Sort::kBool) {
      instances.push_back(implies(is_present, Bool(item)));
    } else {
      total = total + select(is_present, Int(item), 0);
    }
  }
  return implies(length_of_range(binder) <= length, op_of(binder) == Op::kForAll
                                                        ? iff(Bool(binder), conjunction(instances))
                                                        : Int(binder) == total);
}

Bool unfolding_lemma(const Term& sum) {
  const Int total(sum);
  const Int low = low_of(sum);
  const Int high = high_of(sum);
  const Int witness = store_of(sum).fresh_variable();
  const Int item = item_at(sum, witness);
  return implies(low < high,
                 total == item_at(sum, low) + sum_between(sum, low + 1, high) &&
                     total == sum_between(sum, low, high - 1) + item_at(sum, high - 1)) &&
         implies(total != 0, is_in_range(sum, witness) && select(total < 0, item < 0, item > 0));
}

Bool equal_items_lemma(const Term& sum, const Term& other) {
  if (same(operands_of(sum)[1], operands_of(other)[1])) return true;
  const Int index = store_of(sum).fresh_variable();
  const Int partner = index - low_of(sum) + low_of(other);
  return implies(length_of_range(sum) == length_of_range(other) && Int(sum) != Int(other),
                 is_in_range(sum, index) && item_at(sum, index) != item_at(other, partner));
}

Bool stretch_lemma(const Int& lookup, const Int& constant) {
  const Int key(operands_of(lookup)[0]);
  const TableStretch stretch = stretch_around(table_of(lookup), constant);
  return implies(stretch.covers(key), lookup == stretch.at(key));
}

Bool joint_values_lemma(std::span<const Int> lookups) {
  constexpr std::size_t kMaxCombinations = 64;
  std::vector<std::vector<Interval>> combinations;
  for (std::optional<std::int64_t> key = INT64_MIN; key;) {
    Interval keys;
    std::vector<Interval> values;
    for (const Int& one : lookups) {
      const TableStretch stretch = stretch_around(table_of(one), *key);
      keys = intersection(keys, stretch.keys);
      values.push_back(values_of(stretch, table_of(one)));
    }
    add_once(combinations, values);
    if (combinations.size() > kMaxCombinations) return true;
    key = keys.upper ? std::optional(*keys.upper + 1) : std::nullopt;
  }
  std::vector<Bool> alternatives;
  for (const std::vector<Interval>& values : combinations) {
    Bool all = true;
    for (std::size_t at = 0; at < lookups.size(); ++at)
      all = all && lies_in(lookups[at], values[at]);
    alternatives.push_back(all);
  }
  return disjunction(alternatives);
}

Bool with_plain_indices(const Bool& condition) {
  const auto skip_plain = [](const Term& term) {
    return has_quantifier(term) ? std::nullopt : std::optional(term);
  };
  return Bool(rewrite(condition, {.before = skip_plain, .after = shift_to_plain_index}));
}

}  // namespace everypath
