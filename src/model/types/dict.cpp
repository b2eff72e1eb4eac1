#include <array>
#include <optional>

#include "model/operations.h"
#include "model/tables/comparison.h"
#include "model/tables/lookup.h"
#include "model/tables/table_cursor.h"
#include "model/tables/table_type.h"
#include "model/tables/tables.h"

namespace everypath {
namespace {

Value dict_get(Step& step, Arguments arguments) {
  const Lookup lookup(step, arguments[0], arguments[1]);
  if (lookup.needs_python()) return Value::declined();
  return lookup.value_or(arguments.size() > 2 ? arguments[2] : Value::none());
}

Value dict_pop(Step& step, Arguments arguments) {
  // An empty dict does not hash the key.
  const bool may_be_unhashable = arguments[1].kind() > Kind::kBytes;
  if (may_be_unhashable && step.decide(step.read<HashTable>(arguments[0]).size() == 0)) {
    if (arguments.size() > 2) return arguments[2];
    raise_key_error(step, arguments[1]);
  }
  const Lookup lookup(step, arguments[0], arguments[1]);
  if (lookup.needs_python()) return Value::declined();
  if (Value taken = lookup.take(); taken.is_bound()) return taken;
  if (arguments.size() > 2) return arguments[2];
  raise_key_error(step, arguments[1]);
}

Value dict_setdefault(Step& step, Arguments arguments) {
  const Lookup lookup(step, arguments[0], arguments[1]);
  Value fallback = arguments.size() > 2 ? arguments[2] : Value::none();
  if (lookup.needs_python())
    return step.hand_over("runtime.tables.set_default", {arguments[0], arguments[1], fallback});
  if (Value held = lookup.value_or({}); held.is_bound()) return held;
  lookup.store(fallback);
  return fallback;
}

Value dict_copy(Step& step, Arguments arguments) {
  return copy_table(step, Kind::kDict, arguments[0]);
}

template <TablePart kPart>
Value view_of_dict(Step& step, Arguments arguments) {
  return step.allocate(Kind::kDictView, make_rc<DictView>(arguments[0], kPart));
}

constexpr std::array kDictMethods{
    Native{"clear", clear_table, 1, 1, dict_type},
    Native{"copy", dict_copy, 1, 1, dict_type},
    Native{"get", dict_get, 2, 3, dict_type},
    Native{"items", view_of_dict<TablePart::kItems>, 1, 1, dict_type},
    Native{"keys", view_of_dict<TablePart::kKeys>, 1, 1, dict_type},
    Native{"pop", dict_pop, 2, 3, dict_type},
    Native{"setdefault", dict_setdefault, 2, 3, dict_type},
    Native{"values", view_of_dict<TablePart::kValues>, 1, 1, dict_type},
};

class DictType final : public TableType {
 public:
  using TableType::TableType;

  [[nodiscard]] Natives methods() const override { return kDictMethods; }

  Value construct(Step& step, Arguments arguments) const override {
    return arguments.empty() ? make_table(step, Kind::kDict) : Value::declined();
  }

  Value get_item(Step& step, const Value& self, const Value& key) const override {
    const Lookup lookup(step, self, key);
    if (lookup.needs_python()) return step.hand_over("runtime.tables.get_item", {self, key});
    Value value = lookup.value_or({});
    if (!value.is_bound()) raise_key_error(step, key);
    return value;
  }

  Value set_item(Step& step, const Value& self, const Value& key,
                 const Value& item) const override {
    const Lookup lookup(step, self, key);
    if (lookup.needs_python()) return step.hand_over("runtime.tables.store", {self, key, item});
    lookup.store(item);
    return Value::none();
  }

  Value delete_item(Step& step, const Value& self, const Value& key) const override {
    const Lookup lookup(step, self, key);
    if (lookup.needs_python()) return step.hand_over("runtime.tables.delete_item", {self, key});
    if (!lookup.take().is_bound()) raise_key_error(step, key);
    return Value::none();
  }

  Value binary(Step& step, BinaryOp op, const Value& left, const Value& right) const override {
    const Value first = payload_of(step, left);
    const Value second = payload_of(step, right);
    if (op != BinaryOp::kBitOr || !first.is(Kind::kDict) || !second.is(Kind::kDict)) {
      return Value::not_implemented();
    }
    return step.hand_over("methods.dict.updated", {copy_table(step, Kind::kDict, first), second});
  }

  Value in_place(Step& step, BinaryOp op, const Value& self, const Value& other) const override {
    if (op != BinaryOp::kBitOr) return Value::not_implemented();
    return step.hand_over("methods.dict.updated", {self, other});
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    return other.is(Kind::kDict) ? tables_equal(step, self, other) : Bool(false);
  }

  Value compare(Step& step, CompareOp op, const Value& self, const Value& other) const override {
    const Value dict = payload_of(step, other);
    return dict.is(Kind::kDict) ? TableType::compare(step, op, self, dict)
                                : Value::not_implemented();
  }
};

constexpr DictType kDictType("dict");

}  // namespace

const Type& dict_type() { return kDictType; }

}  // namespace everypath
