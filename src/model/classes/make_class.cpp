#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/classes/layout.h"
#include "model/classes/members.h"
#include "model/classes/named_types.h"
#include "model/classes/stand_ins.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/tables.h"
#include "support/ranges.h"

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

/// Those that CPython lets no class extend.
bool is_final(const Type& type) {
  const std::array sealed{&bool_type(),      &range_type(),    &slice_type(),
                          &none_type(),      &ellipsis_type(), &not_implemented_type(),
                          &generator_type(), &function_type(), &native_type(),
                          &method_type()};
  return contains(sealed, &type) || (is_named_type(type) && !find_iterator_class(type.name()));
}

bool can_be_extended(const Type& type) {
  const std::array extensible{
      &object_type(),      &type_type(),         &int_type(),       &float_type(),
      &str_type(),         &bytes_type(),        &tuple_type(),     &list_type(),
      &dict_type(),        &set_type(),          &frozenset_type(), &property_type(),
      &classmethod_type(), &staticmethod_type(), &alias_type(),     &module_type()};
  return is_exception_type(type) || find_iterator_class(type.name()) || contains(extensible, &type);
}

void check_bases(Step& step, const Lineage& bases) {
  for (auto base = bases.begin(); base != bases.end(); ++base) {
    if (!is_type(*base)) {
      if (base->is(Kind::kFunction) && stands_for_built_in(step, *base))
        step.unsupported("a subclass of this built-in is not modelled");
      step.raise(Error::kTypeError, "bases must be types, not {}", type_name(step, *base));
    }
    const Type& built_in = built_in_base(step, *base);
    if (is_final(built_in))
      step.raise(Error::kTypeError, "type '{}' is not an acceptable base type", built_in.name());
    if (!can_be_extended(built_in))
      step.unsupported("a subclass of {} is not modelled", built_in.name());
    if (std::any_of(bases.begin(), base, [&](const Value& other) { return same(other, *base); }))
      step.raise(Error::kTypeError, "duplicate base class {}", class_name(step, *base));
  }
}

/// It rises along each path, which is all that is asked of it.
constexpr Name kSerial = "__everypath_serial__";

Value next_serial() {
  static std::atomic<std::int64_t> made = 0;
  return Int(++made);
}

void update_ancestors(Step& step, const Value& type) {
  Lineage ancestors = linearize(step, step.read<Class>(type).bases);
  step.edit<Class>(type).ancestors = std::move(ancestors);
  for (const Value& derived : subclasses_of(step, type)) update_ancestors(step, derived);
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
    if (!payload_of(step, entry.key).is(Kind::kStr))
      step.unsupported("an attribute whose name is no str is not modelled");
    const Name name = name_in(step, entry.key, "attribute name");
    if (name == "__classcell__") {
      if (!entry.value.is(Kind::kCell))
        step.raise(Error::kTypeError, "__classcell__ must be a nonlocal cell");
      cell = entry.value;
    } else if (name == "__qualname__") {
      made.qualified_name = name_in(step, entry.value, "__qualname__").text();
    } else {
      made.attributes.set(name, with_implied_decorator(step, name, entry.value));
    }
  }
  return cell;
}

}  // namespace

Name class_name_in(Step& step, const Value& text) {
  const Name name = name_in(step, text, "class name");
  const std::u32string letters = *constant_text(payload_of(step, text));
  if (std::ranges::any_of(letters, [](char32_t code) { return 0xD800 <= code && code <= 0xDFFF; }))
    step.unsupported("a surrogate in the name of a class is not modelled");
  if (letters.find(U'\0') != std::u32string::npos)
    step.raise(Error::kValueError, "type name must not contain null characters");
  return name;
}

Value make_class(Step& step, const Value& metaclass, const Value& name, const Value& bases,
                 const Value& names) {
  auto made = make_rc<Class>();
  made->name = class_name_in(step, name).text();
  made->metaclass = metaclass;
  made->bases = items_of(step, bases).enumerate(step);
  if (made->bases.empty()) made->bases.emplace_back(object_type());
  check_bases(step, made->bases);
  made->ancestors = linearize(step, made->bases);
  const Value cell = take_namespace(step, *made, names);
  if (made->qualified_name.empty()) made->qualified_name = made->name;
  const std::vector<Name> slots = lay_out(step, *made);
  if (!made->attributes.find("__doc__")) made->attributes.set("__doc__", Value::none());
  if (made->attributes.find("__eq__") && !made->attributes.find("__hash__"))
    made->attributes.set("__hash__", Value::none());
  made->attributes.set(kSerial, next_serial());

  Value type = step.allocate(Kind::kClass, made);
  for (const Name slot : slots) {
    Value descriptor = make_slot_descriptor(step, {slot, type});
    step.edit<Class>(type).attributes.set(slot, std::move(descriptor));
  }
  if (cell.is(Kind::kCell)) step.edit<Cell>(cell).content = type;
  return type;
}

std::vector<Value> subclasses_of(Step& step, const Value& type) {
  std::vector<Value> found;
  const Heap& heap = step.heap();
  for (Ref ref = 0; ref < heap.extent(); ++ref) {
    if (heap.holds(ref) && heap.at(ref).is_class &&
        std::ranges::any_of(static_cast<const Class&>(heap.at(ref)).bases,
                            [&](const Value& base) { return same(base, type); }))
      found.emplace_back(Kind::kClass, ref);
  }
  std::ranges::sort(found, {}, [&](const Value& derived) {
    return find_own(step, derived, kSerial).as_int().immediate();
  });
  return found;
}

void replace_bases(Step& step, const Value& type, const Value& bases) {
  if (!bases.is(Kind::kTuple)) step.raise(Error::kTypeError, "can only assign tuple to __bases__");
  Lineage given = items_of(step, bases).enumerate(step);
  if (given.empty()) step.raise(Error::kTypeError, "can only assign non-empty tuple to __bases__");
  check_bases(step, given);
  if (std::ranges::any_of(given, [&](const Value& base) { return is_subclass(step, base, type); }))
    step.raise(Error::kTypeError, "a __bases__ item causes an inheritance cycle");
  const Value former = best_base(step, step.read<Class>(type).bases);
  const Value latter = best_base(step, given);
  if (!same(former, latter) && !have_one_layout(step, former, latter))
    step.unsupported("assigning bases of another layout is not modelled");
  linearize(step, given);
  step.edit<Class>(type).bases = std::move(given);
  update_ancestors(step, type);
}

}  // namespace everypath
