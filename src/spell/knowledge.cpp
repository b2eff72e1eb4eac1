#include "spell/knowledge.h"

#include "support/budget.h"
#include "term/inspect.h"

namespace everypath::spell {

std::optional<bool> Knowledge::known(const Bool& condition) const {
  if (const std::optional<bool> constant = condition.known()) return constant;
  try {
    return solver_.known(path_, condition);
  } catch (const LimitReached&) {
    return std::nullopt;
  }
}

bool Knowledge::entails(const Bool& condition) const {
  if (const std::optional<bool> value = known(condition)) return *value;
  constexpr unsigned kTooCostly = kHasFloat | kHasQuantifier | kHasSumOver | kHasBitOperator;
  if ((features_of(condition) & kTooCostly) != 0) return false;
  try {
    const Answer answer = solver_.check(path_, !condition, Effort::kQuantifierFree);
    return answer.status == Satisfiability::kUnsat;
  } catch (const LimitReached&) {
    return false;
  }
}

}  // namespace everypath::spell
