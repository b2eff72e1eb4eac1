#pragma once

#include <cstdint>

#include "machine/quick/operands.h"
#include "model/classes/attribute_cache.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"

/// Variables and attributes, through the routine's inline caches.
namespace everypath::quick {

inline bool move(const Operands& in) { return !in.a().is_mark() && in.give(in.a()); }

inline bool load_cell(const Operands& in) {
  const auto* cell = in.a().is(Kind::kCell) ? in.step().readable<Cell>(in.a()) : nullptr;
  return cell && !cell->content.is_mark() && in.give(cell->content);
}

/// `builtins` is that module, once it is imported.
inline bool load_global(const Operands& in, const Value& builtins) {
  const Routine::GlobalCache& cache = in.caches().global;
  const auto* module = in.step().readable<Module>(in.frame().module);
  if (!module || module->globals.layout() != cache.layout || module->mapping.is_bound())
    return false;
  if (cache.position != ir::kAbsent) {
    const Value& value = module->globals.entries()[cache.position].value;
    return in.is_known(value) && in.give(value);
  }
  if (builtins.is_bound() && !in.frame().routine->is_model()) {
    const auto* assigned = in.step().readable<Module>(builtins);
    if (!assigned || assigned->globals.layout() != cache.builtins_layout) return false;
  }
  return in.is_known(cache.builtin) && in.give(cache.builtin);
}

inline bool attribute_of_module(const Operands& in) {
  const auto* module = in.step().readable<Module>(in.a());
  if (!module || is_dunder(in.name())) return false;
  const std::uint32_t at = in.caches().attribute.position_in(*module, in.name());
  if (at == AttributeCache::kAbsent) return false;
  const Value& value = module->globals.entries()[at].value;
  return in.is_known(value) && in.give(value);
}

/// If the attribute is a property, it gives false and sets `getter`.
inline bool get_attribute(const Operands& in, const Value*& getter) {
  using Definition = AttributeCache::Definition;
  const Value& object = in.a();
  AttributeCache& cache = in.caches().attribute;
  if (object.is(Kind::kModule)) return attribute_of_module(in);
  if (!object.is(Kind::kInstance)) {
    const Native* method = cache.native_method(object, in.name());
    return method && in.give(make_method(Value(*method), object));
  }
  const auto* instance = in.step().readable<Instance>(object);
  if (!instance) return false;
  cache.aim_at(in.step(), *instance, in.name());
  const Definition definition = cache.for_reading();
  if (definition == Definition::kOther) return false;
  if (definition == Definition::kProperty) {
    if (const auto* property = in.step().readable<Instance>(cache.definition()))
      getter = property->attributes.find("fget");
    return false;
  }
  if (cache.position() != AttributeCache::kAbsent) {
    const Value& own = instance->attributes.entries()[cache.position()].value;
    return !own.is_mark() && in.give(own);
  }
  if (definition == Definition::kFunction) return in.give(make_method(cache.definition(), object));
  return definition == Definition::kValue && in.give(cache.definition());
}

inline bool set_attribute(const Operands& in) {
  const Value& object = in.a();
  const bool is_plain =
      object.is(Kind::kInstance) && Operands::is_writable(object) && !in.b().is_mark();
  const auto* instance = is_plain ? in.step().readable<Instance>(object) : nullptr;
  if (!instance) return false;
  AttributeCache& cache = in.caches().attribute;
  cache.aim_at(in.step(), *instance, in.name());
  if (!cache.is_stored_plainly()) return false;
  if (cache.position() == AttributeCache::kAbsent) {
    in.edit<Instance>(object).attributes.add(in.name(), in.b());
  } else if (instance->attributes.entries()[cache.position()].value.is_bound()) {
    in.edit<Instance>(object).attributes.entries()[cache.position()].value = in.b();
  } else {
    return false;  // one that was deleted comes back in another place
  }
  return in.give(Value::none());
}

}  // namespace everypath::quick
