#include "unparse/expressions/knowledge.h"

#include "term/inspect.h"

namespace everypath::unparse {

std::optional<bool> Knowledge::known(const Bool& condition) const {
  if (const std::optional<bool> constant = condition.known()) return constant;
  return solver_.known(path_, condition);
}

bool Knowledge::entails(const Bool& condition) const {
  if (const std::optional<bool> value = known(condition)) return *value;
  constexpr unsigned kTooCostly = kHasFloat | kHasQuantifier | kHasSumOver | kHasBitOperator;
  if ((features_of(condition) & kTooCostly) != 0) return false;
  return solver_.check(path_, !condition, Effort::kQuantifierFree).status == Satisfiability::kUnsat;
}

}  // namespace everypath::unparse
