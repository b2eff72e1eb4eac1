#include "native/sre/expression.h"

#include <algorithm>

namespace everypath::sre {

void Expression::for_each_node(FunctionRef<void(const Expression&)> visit) const {
  visit(*this);
  for (const Expression& part : parts) part.for_each_node(visit);
}

bool Expression::has_node(FunctionRef<bool(const Expression&)> test) const {
  return test(*this) ||
         std::ranges::any_of(parts, [&](const Expression& part) { return part.has_node(test); });
}

bool Expression::has_node(Form wanted) const {
  return has_node([&](const Expression& node) { return node.form == wanted; });
}

bool Expression::never_fails() const {
  switch (form) {
    case Form::kSequence:
    case Form::kGroup:
    case Form::kAtomic:
      return std::ranges::all_of(parts, &Expression::never_fails);
    case Form::kChoice:
      return std::ranges::any_of(parts, &Expression::never_fails);
    case Form::kRepeat:
      return rounds.least == 0 || body().never_fails();
    default:
      return false;
  }
}

bool Expression::always_captures(std::uint32_t number) const {
  if (form == Form::kGroup && group == number) return true;
  const bool runs_its_parts = form == Form::kSequence || form == Form::kGroup ||
                              form == Form::kAtomic || (form == Form::kRepeat && rounds.least > 0);
  return runs_its_parts && std::ranges::any_of(parts, [&](const Expression& part) {
           return part.always_captures(number);
         });
}

Bool Expression::may_consume(const Int& letter) const {
  if (form == Form::kLetter) return set->contains(letter);
  if (form == Form::kBackreference) return true;
  if (form == Form::kLook) return false;
  std::vector<Bool> ways;
  for (const Expression& part : parts) ways.push_back(part.may_consume(letter));
  return disjunction(ways);
}

}  // namespace everypath::sre
