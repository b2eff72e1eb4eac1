#include "model/tables/table_type.h"

#include "model/classes/special_methods.h"
#include "model/operations.h"
#include "model/tables/lookup.h"
#include "model/tables/table_cursor.h"

namespace everypath {

Value TableType::truth(Step& step, const Value& self) const {
  return step.read<HashTable>(self).size() != 0;
}

Value TableType::length(Step& step, const Value& self) const {
  return step.settle(step.read<HashTable>(self).size());
}

Value TableType::contains(Step& step, const Value& self, const Value& item) const {
  // A set is looked for in a set as if it were frozen.
  const Value plain = is_set(self) ? payload_of(step, item) : Value();
  const bool freezes = plain.is(Kind::kSet) && find_special(step, item, "__hash__").is_none();
  const Value key = freezes ? copy_table(step, Kind::kFrozenSet, plain) : item;
  const Lookup lookup(step, self, key);
  if (lookup.needs_python()) return step.hand_over("runtime.tables.contains", {self, key});
  return lookup.is_present();
}

Value TableType::iterate(Step& step, const Value& self) const {
  return make_table_cursor(step, self, TablePart::kKeys);
}

Value copy_table(Step& step, Kind kind, const Value& source) {
  const HashTable& original = step.read<HashTable>(source);
  step.budget().reserve(static_cast<double>(original.entries().size() * sizeof(HashTable::Entry)));
  auto copy = make_rc<HashTable>();
  copy->assign(original);
  if (kind != Kind::kDict) copy->index().lay_out_as_copy();
  return step.allocate(kind, copy);
}

Value clear_table(Step& step, Arguments arguments) {
  step.edit<HashTable>(arguments[0]).clear();
  return Value::none();
}

Value add_to_set(Step& step, Arguments arguments) {
  const Lookup lookup(step, arguments[0], arguments[1]);
  if (lookup.needs_python()) {
    return step.hand_over("runtime.tables.store", {arguments[0], arguments[1], Value::none()});
  }
  lookup.store({});
  return Value::none();
}

}  // namespace everypath
