#include <optional>

#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/table_cursor.h"
#include "model/tables/table_type.h"

namespace everypath {
namespace {

bool is_view_like_set(Step& step, const Value& value) {
  return value.is(Kind::kDictView) && step.read<DictView>(value).part != TablePart::kValues;
}

bool compare_as_sets(Step& step, const Value& view, const Value& other) {
  return is_view_like_set(step, view) &&
         (is_view_like_set(step, other) || is_set(payload_of(step, other)));
}

class DictViewType final : public Type {
 public:
  using Type::Type;

  Value truth(Step& step, const Value& self) const override {
    return dict_type().truth(step, step.read<DictView>(self).dict);
  }

  Value length(Step& step, const Value& self) const override {
    return dict_type().length(step, step.read<DictView>(self).dict);
  }

  Value contains(Step& step, const Value& self, const Value& item) const override {
    const DictView& view = step.read<DictView>(self);
    if (view.part == TablePart::kKeys) return dict_type().contains(step, view.dict, item);
    if (view.part == TablePart::kItems) {
      return step.hand_over("methods.dict_view.has_item", {view.dict, item});
    }
    return step.hand_over("methods.dict_view.has_value", {view.dict, item});
  }

  Value iterate(Step& step, const Value& self) const override {
    const DictView& view = step.read<DictView>(self);
    return make_table_cursor(step, view.dict, view.part, view.is_ordered);
  }

  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override {
    const bool is_algebra = op == BinaryOp::kBitOr || op == BinaryOp::kBitAnd ||
                            op == BinaryOp::kBitXor || op == BinaryOp::kSubtract;
    if (!is_algebra || (!is_view_like_set(step, left) && !is_view_like_set(step, right))) {
      return Value::not_implemented();
    }
    return step.hand_over("methods.dict_view.combine", {make_str(symbol_of(op)), left, right});
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    if (compare_as_sets(step, self, other)) return std::nullopt;
    return same(self, other);
  }

  Value compare(Step& step, CompareOp op, const Value& self, const Value& other) const override {
    if (!compare_as_sets(step, self, other)) return Value::not_implemented();
    return step.hand_over("methods.set.compare", {make_str(symbol_of(op)), self, other});
  }
};

constexpr DictViewType kDictViewType("dict_view");

}  // namespace

const Type& dict_view_type() { return kDictViewType; }

}  // namespace everypath
