#include "native/sre/expression.h"

#include <algorithm>
#include <utility>

#include "model/text/unicode.h"

namespace everypath::sre {
namespace {

/// What is no plain set goes into `others`, as a test of `letter`.
void collect_letters(const Expression& expression, const Int& letter, CharSet::Members& members,
                     std::vector<Bool>& others) {
  if (expression.form == Form::kLook) return;
  if (expression.form == Form::kBackreference) others.emplace_back(true);
  for (const Expression& part : expression.parts) collect_letters(part, letter, members, others);
  if (!expression.set) return;
  const CharSet::Members& own = expression.set->members();
  if (own.is_negated) return others.push_back(expression.set->contains(letter));
  members.ranges.insert(members.ranges.end(), own.ranges.begin(), own.ranges.end());
  members.categories.insert(members.categories.end(), own.categories.begin(), own.categories.end());
}

}  // namespace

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
  std::vector<Bool> ways;
  CharSet::Members members;
  collect_letters(*this, letter, members, ways);
  // `0|[1-9]\d*` must come out as `\d`, which is how other code asks for digits.
  const CharSet categories({.categories = members.categories});
  std::erase_if(members.ranges, [&](const CharSet::Range& range) {
    char32_t next = range.first;
    while (next <= std::min<char32_t>(range.last, kLastAscii) && categories.contains(next)) ++next;
    return next > range.last;
  });
  ways.push_back(CharSet(std::move(members)).contains(letter));
  return disjunction(ways);
}

}  // namespace everypath::sre
