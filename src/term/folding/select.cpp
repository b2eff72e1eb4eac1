#include "term/folding/choice.h"
#include "term/node.h"

namespace everypath {
namespace {

constexpr int kMaxChoiceForks = 31;

bool has_constant_leaves(const Term& term, int& forks_left) {
  if (term.is_constant()) return true;
  if (op_of(term) != Op::kSelect || --forks_left < 0) return false;
  return has_constant_leaves(operands_of(term)[1], forks_left) &&
         has_constant_leaves(operands_of(term)[2], forks_left);
}

/// `branch`, without a test of `condition` at its top, given that the condition is `holds`.
const Term& branch_under(const Term& branch, const Bool& condition, bool holds) {
  if (op_of(branch) != Op::kSelect || !same(operands_of(branch)[0], condition)) return branch;
  return operands_of(branch)[holds ? 1 : 2];
}

/// Whether `condition` being `holds` leaves its subject one value, at which two integers are equal.
/// This makes `max(length, 0)` the length.
bool makes_equal(const Bool& condition, bool holds, const Int& one, const Int& other) {
  const Op op = op_of(condition);
  if (op != Op::kAtMost && (op != Op::kEqual || !holds)) return false;
  const Int subject(operands_of(condition)[0]);
  const auto is_sum = [](const Int& term) { return op_of(term) == Op::kSum; };
  if (!is_sum(subject) && !is_sum(one) && !is_sum(other) && !same(one, subject) &&
      !same(other, subject))
    return false;
  const Int value = Int(operands_of(condition)[1]) + (holds ? 0 : 1);
  const std::optional<std::int64_t> end = holds ? range_of(subject).lower : range_of(subject).upper;
  if (op == Op::kAtMost && (!end || !same(value, Int(*end)))) return false;
  const Int gap = one - other;
  return same(gap, subject - value) || same(gap, value - subject);
}

Term select_number(const Bool& condition, const Term& if_true, const Term& if_false) {
  if (const auto holds = condition.known()) return *holds ? if_true : if_false;
  if (op_of(condition) == Op::kNot) return select_number(!condition, if_false, if_true);
  const Term& chosen = branch_under(if_true, condition, true);
  const Term& other = branch_under(if_false, condition, false);
  if (same(chosen, other)) return chosen;
  return make_node(Op::kSelect, chosen.sort(), {condition, chosen, other});
}

}  // namespace

bool is_choice(const Term& term) {
  int forks_left = kMaxChoiceForks;
  return op_of(term) == Op::kSelect && has_constant_leaves(term, forks_left);
}

Int select(const Bool& condition, const Int& if_true, const Int& if_false) {
  if (const auto holds = condition.known()) return *holds ? if_true : if_false;
  if (op_of(condition) == Op::kNot) return select(!condition, if_false, if_true);
  if (makes_equal(condition, true, if_true, if_false)) return if_false;
  if (makes_equal(condition, false, if_true, if_false)) return if_true;
  // A total that many merged branches add to stays a flat sum, which solvers find far easier.
  if ((features_of(if_true) & features_of(if_false) & kHasSelect) != 0 &&
      (op_of(if_true) == Op::kSum || op_of(if_false) == Op::kSum)) {
    const Int step = if_true - if_false;
    if (step.is_constant()) return if_false + select(condition, step, 0);
  }
  return Int(select_number(condition, if_true, if_false));
}

Float select(const Bool& condition, const Float& if_true, const Float& if_false) {
  return Float(select_number(condition, if_true, if_false));
}

Bool select(const Bool& condition, const Bool& if_true, const Bool& if_false) {
  if (same(if_true, if_false)) return if_true;
  if (if_true.is_true()) return condition || if_false;
  if (if_false.is_true()) return !condition || if_true;
  if (same(if_true, !if_false)) return iff(condition, if_true);
  return (condition && if_true) || (!condition && if_false);
}

Int to_int(const Bool& condition) { return select(condition, Int(1), Int(0)); }
Int abs(const Int& value) { return select(value < 0, -value, value); }
Int min(const Int& left, const Int& right) { return select(left <= right, left, right); }
Int max(const Int& left, const Int& right) { return select(right <= left, left, right); }

}  // namespace everypath
