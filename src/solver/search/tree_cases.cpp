#include "solver/search/tree_cases.h"

#include <cstddef>
#include <span>
#include <utility>

namespace everypath {
namespace {

constexpr std::size_t kLargestTest = 32;
constexpr std::size_t kDeepestTree = 512;

class TreeSearch {
 public:
  TreeSearch(const Bool& comparison, Knowledge& knowledge, Budget& budget)
      : literal_(comparison), knowledge_(knowledge), budget_(budget) {}

  std::optional<Cases> run() && {
    visit(operands_of(literal_.atom)[0]);
    return is_a_tree_ ? std::optional(std::move(found_)) : std::nullopt;
  }

 private:
  /// Whether some value within the term's range satisfies the comparison.
  [[nodiscard]] bool is_within_reach(const Term& subtree) const {
    const std::optional<std::int64_t> limit = Int(operands_of(literal_.atom)[1]).small();
    if (!limit) return true;
    const Interval range = range_of(subtree);
    if (op_of(literal_.atom) == Op::kEqual)
      return literal_.holds ? range.contains(*limit) : range.point() != limit;
    return literal_.holds ? !range.lower || *range.lower <= *limit : !range.is_at_most(*limit);
  }

  void visit(const Term& subtree) {
    if (!is_a_tree_ || !found_.are_exhaustive || !is_within_reach(subtree)) return;
    budget_.tick();
    if (op_of(subtree) != Op::kSelect) return visit_leaf(Int(subtree));
    if (barren_.contains(subtree)) return;
    const std::span<const Term> parts = operands_of(subtree);
    is_a_tree_ = size_of(parts[0]) <= kLargestTest && way_.size() < kDeepestTree;
    const std::size_t leaves_before = leaves_;
    const std::optional<bool> known = knowledge_.truth_of(Bool(parts[0]));
    for (const bool side : {true, false}) {
      if (known == !side) continue;
      way_.emplace_back(&parts[0], side);
      visit(parts[side ? 1 : 2]);
      way_.pop_back();
    }
    if (leaves_ == leaves_before) barren_.insert(subtree);
  }

  void visit_leaf(const Int& leaf) {
    if (++leaves_ > Cases::kMost) {
      found_.are_exhaustive = false;
      return;
    }
    std::vector<Bool> conditions;
    for (const auto& [test, side] : way_) conditions.push_back(side ? Bool(*test) : !Bool(*test));
    const Int limit(operands_of(literal_.atom)[1]);
    const Bool atom = op_of(literal_.atom) == Op::kEqual ? leaf == limit : leaf <= limit;
    conditions.push_back(literal_.holds ? atom : !atom);
    found_.conditions.push_back(conjunction(conditions));
  }

  Literal literal_;
  Knowledge& knowledge_;
  Budget& budget_;
  std::vector<std::pair<const Term*, bool>> way_;
  TermSet barren_;  // subtrees are shared, so each is searched in vain only once
  Cases found_;
  std::size_t leaves_ = 0;
  bool is_a_tree_ = true;
};

}  // namespace

std::optional<Cases> cases_of_tree(const Bool& comparison, Knowledge& knowledge, Budget& budget) {
  const Term& atom = Literal(comparison).atom;
  if ((op_of(atom) != Op::kEqual && op_of(atom) != Op::kAtMost) ||
      op_of(operands_of(atom)[0]) != Op::kSelect)
    return std::nullopt;
  return TreeSearch(comparison, knowledge, budget).run();
}

}  // namespace everypath
