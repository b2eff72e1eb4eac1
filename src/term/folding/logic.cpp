#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "term/node.h"

namespace everypath {
namespace {

/// A longer conjunction is kept whole inside the next one, so that a chain builds in linear time.
constexpr std::size_t kMaxFlattened = 64;

const Term& atom_of(const Term& condition) {
  return op_of(condition) == Op::kNot ? operands_of(condition)[0] : condition;
}

/// Conditions in the order of their arrival, none twice.
class Conjuncts {
 public:
  /// Returns false if the conjunction has become false.
  bool add(const Term& condition) {
    if (op_of(condition) != Op::kAnd || operands_of(condition).size() > kMaxFlattened) {
      return add_one(Bool(condition));
    }
    return std::ranges::all_of(operands_of(condition),
                               [&](const Term& part) { return add_one(Bool(part)); });
  }

  /// The value that the conditions give to `condition` by containing it or its negation.
  [[nodiscard]] std::optional<bool> value_of(const Term& condition) const {
    const bool is_negation = op_of(condition) == Op::kNot;
    const std::optional<bool> value = value_of_atom(atom_of(condition));
    return value ? std::optional(*value != is_negation) : std::nullopt;
  }

  [[nodiscard]] const std::vector<Term>& all() const { return all_; }

 private:
  static constexpr std::size_t kMaxScanned = 16;

  [[nodiscard]] std::optional<bool> value_of_atom(const Term& atom) const {
    for (std::size_t at = 0; at < std::min(all_.size(), kMaxScanned); ++at) {
      if (same(atom_of(all_[at]), atom)) return op_of(all_[at]) != Op::kNot;
    }
    const auto found = later_.find(atom);
    return found == later_.end() ? std::nullopt : std::optional(found->second);
  }

  bool add_one(const Bool& condition) {
    if (const auto value = condition.known()) return *value;
    if (const auto value = value_of(condition)) return *value;
    if (all_.size() >= kMaxScanned)
      later_.emplace(atom_of(condition), op_of(condition) != Op::kNot);
    all_.push_back(condition);
    return true;
  }

  std::vector<Term> all_;
  TermMap<bool> later_;
};

Bool conjunction_node(std::span<const Term> conditions) {
  if (conditions.empty()) return true;
  return Bool(conditions.size() == 1 ? conditions[0]
                                     : make_node(Op::kAnd, Sort::kBool, conditions));
}

/// A disjunction without the alternatives that its neighbours decide.
Bool beside(const Term& condition, const Conjuncts& neighbours) {
  if (op_of(condition) != Op::kNot) return Bool(condition);
  const Term& denied = operands_of(condition)[0];
  if (op_of(denied) != Op::kAnd || operands_of(denied).size() > kMaxFlattened) {
    return Bool(condition);
  }
  std::vector<Term> open;
  for (const Term& part : operands_of(denied)) {
    const std::optional<bool> value = neighbours.value_of(part);
    if (value == false) return true;
    if (!value) open.push_back(part);
  }
  return open.size() == operands_of(denied).size() ? Bool(condition) : !conjunction_node(open);
}

}  // namespace

Bool general::negate(const Bool& condition) {
  if (op_of(condition) == Op::kNot) return Bool(operands_of(condition)[0]);
  return Bool(make_node(Op::kNot, Sort::kBool, {condition}));
}

Bool general::both(const Bool& left, const Bool& right) {
  const Term& first = atom_of(left);
  const Term& second = atom_of(right);
  if (op_of(first) != Op::kAnd && op_of(second) != Op::kAnd && !same(first, second))
    return Bool(make_node(Op::kAnd, Sort::kBool, {left, right}));
  return conjunction(std::array{left, right});
}

Bool conjunction(std::span<const Bool> conditions) {
  const auto is_open = [](const Bool& condition) { return !condition.is_true(); };
  if (std::ranges::none_of(conditions, is_open)) return true;
  Conjuncts given;
  for (const Bool& condition : conditions) {
    if (!given.add(condition)) return false;
  }
  Conjuncts simplified;
  for (const Term& condition : given.all()) {
    if (!simplified.add(beside(condition, given))) return false;
  }
  return conjunction_node(simplified.all());
}

Bool disjunction(std::span<const Bool> conditions) {
  std::vector<Bool> negations;
  negations.reserve(conditions.size());
  for (const Bool& condition : conditions) negations.push_back(!condition);
  return !conjunction(negations);
}

Bool iff(const Bool& left, const Bool& right) {
  if (const auto value = left.known()) return *value ? right : !right;
  if (const auto value = right.known()) return *value ? left : !left;
  if (op_of(left) == Op::kNot) return !iff(!left, right);
  if (op_of(right) == Op::kNot) return !iff(left, !right);
  if (same(left, right)) return true;
  return Bool(make_symmetric_node(Op::kIff, Sort::kBool, left, right));
}

}  // namespace everypath
