#include <array>
#include <optional>

#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/comparison.h"
#include "model/tables/lookup.h"
#include "model/tables/table_type.h"
#include "model/tables/tables.h"

namespace everypath {
namespace {

/// Declines an item that Python code must compare, or freeze.
template <bool kMustBeThere>
Value take_from_set(Step& step, Arguments arguments) {
  if (payload_of(step, arguments[1]).is(Kind::kSet)) return Value::declined();
  const Lookup lookup(step, arguments[0], arguments[1]);
  if (lookup.needs_python()) return Value::declined();
  if (!lookup.take().is_bound() && kMustBeThere) raise_key_error(step, arguments[1]);
  return Value::none();
}

Value set_copy(Step& step, Arguments arguments) {
  return copy_table(step, Kind::kSet, arguments[0]);
}

constexpr std::array kSetMethods{
    Native{"add", add_to_set, 2, 2, set_type},
    Native{"clear", clear_table, 1, 1, set_type},
    Native{"copy", set_copy, 1, 1, set_type},
    Native{"discard", take_from_set<false>, 2, 2, set_type},
    Native{"remove", take_from_set<true>, 2, 2, set_type},
};

/// The function of the prelude behind an operator on two sets.
std::optional<Name> set_algebra(BinaryOp op) {
  if (op == BinaryOp::kBitOr) return Name("methods.set.union");
  if (op == BinaryOp::kBitAnd) return Name("methods.set.intersection");
  if (op == BinaryOp::kSubtract) return Name("methods.set.difference");
  if (op == BinaryOp::kBitXor) return Name("methods.set.symmetric_difference");
  return std::nullopt;
}

std::optional<Bool> compare_sets(Step& step, CompareOp op, const Value& left, const Value& right) {
  if (op == CompareOp::kEqual) return tables_equal(step, left, right);
  if (op == CompareOp::kNotEqual) {
    const std::optional<Bool> alike = tables_equal(step, left, right);
    return alike ? std::optional(!*alike) : std::nullopt;
  }
  const bool is_subset = op == CompareOp::kLess || op == CompareOp::kLessEqual;
  std::optional<Bool> includes =
      is_subset ? table_includes(step, right, left) : table_includes(step, left, right);
  if (!includes || op == CompareOp::kLessEqual || op == CompareOp::kGreaterEqual) return includes;
  return *includes && step.read<HashTable>(left).size() != step.read<HashTable>(right).size();
}

class FrozenSetType : public TableType {
 public:
  using TableType::TableType;

  Value construct(Step& step, Arguments arguments) const override {
    return arguments.empty() ? make_table(step, Kind::kFrozenSet) : Value::declined();
  }

  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override {
    const Value first = payload_of(step, left);
    const Value second = payload_of(step, right);
    const std::optional<Name> function = set_algebra(op);
    if (!function || !is_set(first) || !is_set(second)) return Value::not_implemented();
    return step.hand_over(*function, {first, second});
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    if (other.is(Kind::kDictView)) return dict_view_type().equals(step, other, self);
    return is_set(other) ? tables_equal(step, self, other) : Bool(false);
  }

  Value compare(Step& step, CompareOp op, const Value& self, const Value& other) const override {
    const Value set = payload_of(step, other);
    if (!is_set(set)) return Value::not_implemented();
    if (const std::optional<Bool> holds = compare_sets(step, op, self, set)) return *holds;
    return step.hand_over("methods.set.compare", {make_str(symbol_of(op)), self, set});
  }
};

/// A set does all that a frozenset does, though neither derives from the other in Python.
class SetType final : public FrozenSetType {
 public:
  using FrozenSetType::FrozenSetType;

  [[nodiscard]] Natives methods() const override { return kSetMethods; }

  Value construct(Step& step, Arguments arguments) const override {
    return arguments.empty() ? make_table(step, Kind::kSet) : Value::declined();
  }

  Value in_place(Step& step, BinaryOp op, const Value& self, const Value& other) const override {
    const Value set = payload_of(step, other);
    if (!set_algebra(op) || !is_set(set)) return Value::not_implemented();
    return step.hand_over("methods.set.combine_in_place", {make_str(symbol_of(op)), self, set});
  }
};

constexpr SetType kSetType("set");
constexpr FrozenSetType kFrozenSetType("frozenset");

}  // namespace

const Type& set_type() { return kSetType; }
const Type& frozenset_type() { return kFrozenSetType; }

}  // namespace everypath
