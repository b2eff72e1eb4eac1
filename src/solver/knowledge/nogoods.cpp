#include "solver/knowledge/nogoods.h"

#include <algorithm>
#include <cstdint>
#include <span>

namespace everypath {
namespace {

/// The conditions whose conjunction a negation denies.
std::span<const Term> denied_by(const Bool& negation) {
  const std::span<const Term> denied = operands_of(negation);
  return op_of(denied[0]) == Op::kAnd ? operands_of(denied[0]) : denied;
}

const Term& unknown_of(const Term& equation) { return operands_of(equation)[0]; }
const Term& value_in(const Term& equation) { return operands_of(equation)[1]; }

bool fixes_an_unknown(const Term& condition) {
  return op_of(condition) == Op::kEqual && is_unknown(unknown_of(condition));
}

template <typename ValueOf>
Int hash_of_equations(std::span<const Term> equations, const ValueOf& value_of) {
  constexpr std::uint64_t kMultiplier = 0xBF58476D1CE4E5B9;
  std::uint64_t hash = 0;
  for (const Term& equation : equations) {
    for (const std::size_t part : {unknown_of(equation).hash(), value_of(equation).hash()})
      hash = ((hash ^ (hash >> 29)) * kMultiplier) + part;
  }
  return hash >> 2;
}

}  // namespace

bool Nogoods::take(const Bool& fact) {
  if (op_of(fact) != Op::kNot) return false;
  const std::span<const Term> equations = denied_by(fact);
  if (!std::ranges::all_of(equations, fixes_an_unknown)) return false;
  const Int key = hash_of_equations(equations, value_in);
  const Int kind = hash_of_equations(equations, unknown_of);
  const Bool* first = kinds_.find(kind);
  const bool collides = facts_.find(key) != nullptr ||
                        (first && !std::ranges::equal(denied_by(*first), equations, TermSame(),
                                                      unknown_of, unknown_of));
  if (collides) return false;
  if (!first) kinds_.set(kind, fact);
  facts_.set(key, fact);
  return true;
}

std::optional<Bool> Nogoods::violated_by(const Model& model) const {
  const auto present_value = [&](const Term& equation) {
    return model.evaluate(unknown_of(equation));
  };
  for (std::size_t at = kinds_.mark(); at-- > 0;) {
    const Bool& first = *kinds_.find(kinds_.key_of_change(at));
    const Bool* fact = facts_.find(hash_of_equations(denied_by(first), present_value));
    if (fact && !model.satisfies(*fact)) return *fact;
  }
  return std::nullopt;
}

}  // namespace everypath
