#include "model/sequences/comparison.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "model/numbers/conversion.h"
#include "model/operations.h"
#include "model/sequences/folds.h"
#include "model/sequences/sequence_operations.h"

namespace everypath {
namespace {

std::optional<Bool> items_match(Step& step, const Value& left, const Value& right) {
  if (left.is(Kind::kInt) && right.is(Kind::kInt)) return left.as_int() == right.as_int();
  return equal_items(step, left, right);
}

std::optional<Bool> listed_equal(Step& step, const std::vector<Value>& left,
                                 const std::vector<Value>& right) {
  std::vector<Bool> open;
  for (std::size_t at = 0; at < left.size(); ++at) {
    step.budget().tick();
    const std::optional<Bool> match = items_match(step, left[at], right[at]);
    if (!match || match->is_false()) return match;
    if (!match->is_true()) open.push_back(*match);
  }
  return open.empty() ? Bool(true) : conjunction(open);
}

/// Lexicographic order: the first pair that differs decides, and failing that the lengths do.
class Lexicographic {
 public:
  Lexicographic(Step& step, CompareOp op, const Sequence& left, const Sequence& right)
      : step_(step),
        op_(op),
        left_(left),
        right_(right),
        common_(min(step.settle(left.size()), step.settle(right.size()))),
        by_length_(compare_reals(step, op, step.settle(left.size()), step.settle(right.size()))) {}

  std::optional<Bool> formula() {
    if (left_.items() && right_.items()) return pair_by_pair(common_.immediate());
    if (const auto hull = small_hull(step_, 0, common_)) return pair_by_pair(hull->high);
    const std::optional<Int> first =
        first_index(step_, 0, common_, [&](const Int& index) { return differ_at(index); });
    if (!first) return std::nullopt;
    const std::optional<Bool> by_item =
        ask(*first, [&](const Int& index) { return ordered_at(index); });
    if (!by_item) return std::nullopt;
    return select(*first < common_, *by_item, by_length_);
  }

 private:
  std::optional<Bool> differ_at(const Int& index) {
    const auto match = items_match(step_, left_.at(step_, index), right_.at(step_, index));
    return match ? std::optional(!*match) : std::nullopt;
  }

  std::optional<Bool> ordered_at(const Int& index) {
    return ordered(step_, op_, left_.at(step_, index), right_.at(step_, index));
  }

  std::optional<Bool> ask(const Int& index, IndexPredicate question) {
    return left_.items() && right_.items() ? question(index) : holds_at(step_, index, question);
  }

  std::optional<Bool> pair_by_pair(std::int64_t count) {
    std::vector<std::pair<Bool, Bool>> cases;  // where a pair differs, and its order
    for (std::int64_t at = 0; at < count; ++at) {
      step_.budget().tick();
      const std::optional<Bool> differ =
          ask(at, [&](const Int& index) { return differ_at(index); });
      if (!differ) return std::nullopt;
      if (differ->is_false()) continue;
      std::optional<Bool> order = ask(at, [&](const Int& index) { return ordered_at(index); });
      if (!order) return std::nullopt;
      if (differ->is_true() && cases.empty() && (at < common_).is_true()) return order;
      cases.emplace_back(at < common_ && *differ, *order);
      if (differ->is_true()) break;
    }
    Bool result = by_length_;
    for (auto each = cases.rbegin(); each != cases.rend(); ++each) {
      result = select(each->first, each->second, result);
    }
    return result;
  }

  Step& step_;
  CompareOp op_;
  const Sequence& left_;
  const Sequence& right_;
  Int common_;
  Bool by_length_;
};

}  // namespace

std::optional<Bool> sequences_equal(Step& step, const Sequence& left, const Sequence& right) {
  if (&left.node() == &right.node()) return true;
  if (left.packed() && right.packed()) return *left.packed() == *right.packed();
  const Int left_size = step.settle(left.size());
  const Int right_size = step.settle(right.size());
  const Bool same_size = left_size == right_size;
  if (same_size.is_false()) return false;
  const Step::Descent descent(step);
  if (descent.is_too_deep()) return std::nullopt;
  if (left.items() && right.items()) return listed_equal(step, *left.items(), *right.items());
  const std::optional<Bool> same_items =
      every_index(step, 0, right_size.is_constant() ? right_size : left_size, [&](const Int& at) {
        const Value item = left.at(step, at);
        return items_match(step, item, right.at(step, at));
      });
  return same_items ? std::optional(same_size && *same_items) : std::nullopt;
}

std::optional<Bool> compare_sequences(Step& step, CompareOp op, const Sequence& left,
                                      const Sequence& right) {
  if (op == CompareOp::kEqual) return sequences_equal(step, left, right);
  if (op == CompareOp::kNotEqual) {
    const std::optional<Bool> are_equal = sequences_equal(step, left, right);
    return are_equal ? std::optional(!*are_equal) : std::nullopt;
  }
  if (left.packed() && right.packed()) {
    return compare_reals(step, op, Int(left.packed()->compare(*right.packed())), Int(0));
  }
  const Step::Descent descent(step);
  if (descent.is_too_deep()) return std::nullopt;
  return Lexicographic(step, op, left, right).formula();
}

std::optional<Bool> ordered(Step& step, CompareOp op, const Value& left, const Value& right) {
  if (left.is_integral() && right.is_integral()) {
    return compare_reals(step, op, left, right);
  }
  const auto is_number = [](const Value& each) {
    return each.is_integral() || each.is(Kind::kFloat);
  };
  if (is_number(left) && is_number(right)) return compare(step, op, left, right).as_bool();
  const Kind kind = left.kind();
  const bool is_lexicographic =
      kind == Kind::kStr || kind == Kind::kBytes || kind == Kind::kTuple || kind == Kind::kList;
  if (!is_lexicographic || !right.is(kind)) return std::nullopt;
  return compare_sequences(step, op, items_of(step, left), items_of(step, right));
}

std::optional<Bool> sequence_contains(Step& step, const Sequence& items, const Value& wanted) {
  const std::optional<Bool> absent = every_item(step, items, [&](const Value& item) {
    const std::optional<Bool> match = items_match(step, item, wanted);
    return match ? std::optional(!*match) : std::nullopt;
  });
  return absent ? std::optional(!*absent) : std::nullopt;
}

std::optional<Int> sequence_count(Step& step, const Sequence& items, const Value& wanted) {
  return total_over(step, items, [&](const Value& item) {
    const std::optional<Bool> match = items_match(step, item, wanted);
    return match ? std::optional(to_int(*match)) : std::nullopt;
  });
}

}  // namespace everypath
