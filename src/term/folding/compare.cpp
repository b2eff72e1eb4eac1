// A comparison of integers becomes `subject <= limit` or `subject == limit`, or the negation of
// one. The subject's coefficients have no common factor and the first is positive, so all the
// comparisons of one quantity have one subject.

#include "term/bigint.h"
#include "term/folding/choice.h"
#include "term/folding/linear.h"
#include "term/node.h"

namespace everypath {
namespace {

/// The summands of `form`, each divided by `factor`.
Int subject_of(LinearForm form, const Int& factor) {
  form.constant = 0;
  for (Summand& summand : form.summands)
    summand.coefficient = floor_div(summand.coefficient, factor);
  return term_of_form(form);
}

bool is_below(const Int& constant, const Interval& range) {
  return range.lower && (constant < *range.lower).is_true();
}
bool is_above(const Int& constant, const Interval& range) {
  return range.upper && (constant > *range.upper).is_true();
}
bool has_two_members(const Interval& range) {
  return range.lower && range.upper && *range.lower < *range.upper &&
         *range.lower + 1 == *range.upper;
}

Bool subject_equals(const Int& subject, const Int& limit) {
  const Interval range = range_of(subject);
  if (is_below(limit, range) || is_above(limit, range)) return false;
  if (range.point()) return true;
  if (is_choice(subject))
    return map_choice(subject, [&](const Int& leaf) { return leaf == limit; });
  if (has_two_members(range) && same(limit, Int(*range.upper))) {
    return !subject_equals(subject, *range.lower);
  }
  return Bool(make_node(Op::kEqual, Sort::kBool, {subject, limit}));
}

Bool subject_at_most(const Int& subject, const Int& limit) {
  const Interval range = range_of(subject);
  if (is_below(limit, range)) return false;
  if (is_above(limit + 1, range)) return true;
  if (is_choice(subject))
    return map_choice(subject, [&](const Int& leaf) { return leaf <= limit; });
  if (has_two_members(range)) return subject_equals(subject, limit);
  return Bool(make_node(Op::kAtMost, Sort::kBool, {subject, limit}));
}

/// The subject of a comparison of two different terms that are no sums, in their order.
Int subject_of(const Int& first, const Int& second) {
  return Int(make_node(Op::kSum, Sort::kInt, {Int(0), Int(1), first, Int(-1), second}));
}

/// Most comparisons are of such terms, whose canonical form needs no arithmetic.
bool are_plain(const Int& left, const Int& right) {
  return op_of(left) != Op::kSum && op_of(right) != Op::kSum && !same(left, right);
}

}  // namespace

Bool general::equal(const Int& left, const Int& right) {
  if (left.is_constant() && right.is_constant()) return same(left, right);
  if (are_plain(left, right)) {
    if (right.is_constant()) return subject_equals(left, right);
    if (left.is_constant()) return subject_equals(right, left);
    return subject_equals(precedes(left, right) ? subject_of(left, right) : subject_of(right, left),
                          0);
  }
  LinearForm form = SumBuilder().add(1, left).add(-1, right).form();
  if (form.summands.empty()) return is_zero(form.constant);
  Int factor = common_factor(form);
  if (is_negative(form.summands[0].coefficient)) factor = -factor;
  if (!is_zero(everypath::floor_mod(form.constant, factor))) return false;
  const Int limit = -everypath::floor_div(form.constant, factor);
  return subject_equals(subject_of(std::move(form), factor), limit);
}

Bool general::at_most(const Int& left, const Int& right) {
  if (left.is_constant() && right.is_constant()) return to_mpz(left) <= to_mpz(right);
  if (are_plain(left, right)) {
    if (right.is_constant()) return subject_at_most(left, right);
    if (left.is_constant()) return !subject_at_most(right, left - 1);
    return precedes(left, right) ? subject_at_most(subject_of(left, right), 0)
                                 : !subject_at_most(subject_of(right, left), -1);
  }
  LinearForm form = SumBuilder().add(1, left).add(-1, right).form();
  if (form.summands.empty()) return form.constant <= 0;
  const Int factor = common_factor(form);
  const Int limit = everypath::floor_div(-form.constant, factor);
  if (is_negative(form.summands[0].coefficient)) {
    return !subject_at_most(subject_of(std::move(form), -factor), -limit - 1);
  }
  return subject_at_most(subject_of(std::move(form), factor), limit);
}

}  // namespace everypath
