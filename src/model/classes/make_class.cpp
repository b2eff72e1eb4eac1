#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/exceptions.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "model/tables.h"

namespace everypath {
namespace {

using Lineage = std::vector<Value>;

bool is_in_tail(const Lineage& lineage, const Value& type) {
  return std::any_of(lineage.begin() + 1, lineage.end(),
                     [&](const Value& later) { return same(later, type); });
}

/// The C3 merge of the bases' resolution orders.
Lineage linearize(Step& step, const Lineage& bases) {
  std::vector<Lineage> pending;
  for (const Value& base : bases) pending.push_back(resolution_order(step, base));
  pending.push_back(bases);
  Lineage merged;
  while (!pending.empty()) {
    const auto next = std::ranges::find_if(pending, [&](const Lineage& candidate) {
      return std::ranges::none_of(
          pending, [&](const Lineage& other) { return is_in_tail(other, candidate.front()); });
    });
    if (next == pending.end()) {
      step.raise(Error::kTypeError, "Cannot create a consistent method resolution order (MRO)");
    }
    merged.push_back(next->front());
    for (Lineage& lineage : pending) {
      if (same(lineage.front(), merged.back())) lineage.erase(lineage.begin());
    }
    std::erase_if(pending, [](const Lineage& lineage) { return lineage.empty(); });
  }
  return merged;
}

bool can_be_extended(const Type& type) {
  const std::array extensible{&object_type(), &type_type(),  &int_type(),      &float_type(),
                              &str_type(),    &bytes_type(), &tuple_type(),    &list_type(),
                              &dict_type(),   &set_type(),   &frozenset_type()};
  return is_exception_type(type) || std::ranges::find(extensible, &type) != extensible.end();
}

void check_bases(Step& step, const Lineage& bases) {
  const Type* layout = nullptr;
  for (const Value& base : bases) {
    if (!is_type(base))
      step.unsupported("a base class that is a {} is not modelled", type_name(step, base));
    const Type& built_in = built_in_base(step, base);
    if (!can_be_extended(built_in)) {
      step.unsupported("a subclass of {} is not modelled", built_in.name());
    }
    if (&built_in == &object_type()) continue;
    if (layout && layout != &built_in &&
        !(is_exception_type(*layout) && is_exception_type(built_in))) {
      step.raise(Error::kTypeError, "multiple bases have instance lay-out conflict");
    }
    layout = &built_in;
  }
}

std::vector<Value> declared_slots(Step& step, const Value& declared) {
  if (declared.is(Kind::kStr)) return {declared};
  if (declared.is(Kind::kDict)) {
    std::vector<Value> names;
    for (TableEntry& documented : entries_of(step, declared))
      names.push_back(std::move(documented.key));
    return names;
  }
  if (!declared.is(Kind::kTuple) && !declared.is(Kind::kList)) {
    step.unsupported("__slots__ that are a {} are not modelled", type_name(step, declared));
  }
  return items_of(step, declared).enumerate(step);
}

void check_slot(Step& step, const Class& made, Name name) {
  for (const Value& base : made.bases) {
    const Type& built_in = built_in_base(step, base);
    if (&built_in == &int_type() || &built_in == &bytes_type() || &built_in == &tuple_type() ||
        &built_in == &type_type())
      step.raise(Error::kTypeError, "nonempty __slots__ not supported for subtype of '{}'",
                 class_name(step, base));
    if (find_in_type(step, base, name).is_bound())
      step.unsupported("a slot that hides the inherited {} is not modelled", name.text());
  }
}

void lay_out_slots(Step& step, Class& made) {
  const Value* declared = made.attributes.find("__slots__");
  made.is_open = declared == nullptr;
  for (const Value& base : made.bases) {
    if (base.is(Kind::kType)) {
      made.is_open |= is_exception_type(base.as_type()) || is_exactly(base, type_type());
      continue;
    }
    const auto& inherited = step.read<Class>(base);
    made.is_open |= inherited.is_open;
    made.slots.insert(made.slots.end(), inherited.slots.begin(), inherited.slots.end());
  }
  if (!declared) return;
  for (const Value& slot : declared_slots(step, *declared)) {
    const Name name = step.intern(mangled(made.name, name_in(step, slot, "name of a slot").text()));
    if (made.attributes.find(name)) {
      step.raise(Error::kValueError, "'{}' in __slots__ conflicts with class variable",
                 name.text());
    }
    if (name != "__dict__" && name != "__weakref__") check_slot(step, made, name);
    made.is_open |= name == "__dict__";
    made.slots.push_back(name);
  }
}

/// Three methods are static or class methods without saying so.
Value with_implied_decorator(Step& step, Name name, const Value& value) {
  const bool is_static = name == "__new__";
  if (!value.is(Kind::kFunction) ||
      !(is_static || name == "__init_subclass__" || name == "__class_getitem__")) {
    return value;
  }
  const Type& decorator = is_static ? staticmethod_type() : classmethod_type();
  return decorator.construct(step, Arguments({&value, 1}));
}

/// Fills in the attributes, and gives the cell that is to hold the class, if there is one.
Value take_namespace(Step& step, Class& made, const Value& names) {
  Value cell;
  for (const TableEntry& entry : entries_of(step, payload_of(step, names))) {
    const Name name = name_in(step, entry.key, "attribute name");
    // CPython calls these at times that the model does not follow.
    if (name == "__del__" || name == "__length_hint__")
      step.unsupported("{} is not modelled", name.text());
    if (name == "__classcell__") {
      cell = entry.value;
    } else if (name == "__qualname__") {
      made.qualified_name = name_in(step, entry.value, "__qualname__").text();
    } else if (name == "__annotations__") {
      // They are source text, so a program must not take them for the real thing.
      made.attributes.set("__everypath_annotations__", entry.value);
    } else {
      made.attributes.set(name, with_implied_decorator(step, name, entry.value));
    }
  }
  if (made.attributes.find("__eq__") && !made.attributes.find("__hash__")) {
    made.attributes.set("__hash__", Value::none());
  }
  if (!made.attributes.find("__doc__")) made.attributes.set("__doc__", Value::none());
  return cell;
}

}  // namespace

Value make_class(Step& step, const Value& metaclass, const Value& name, const Value& bases,
                 const Value& names) {
  auto made = make_rc<Class>();
  made->name = name_in(step, name, "class name").text();
  made->metaclass = metaclass;
  made->bases = items_of(step, bases).enumerate(step);
  if (made->bases.empty()) made->bases.emplace_back(object_type());
  check_bases(step, made->bases);
  made->ancestors = linearize(step, made->bases);
  const Value cell = take_namespace(step, *made, names);
  if (made->qualified_name.empty()) made->qualified_name = made->name;
  lay_out_slots(step, *made);

  Value type = step.allocate(Kind::kClass, made);
  if (cell.is(Kind::kCell)) step.edit<Cell>(cell).content = type;
  return type;
}

}  // namespace everypath
