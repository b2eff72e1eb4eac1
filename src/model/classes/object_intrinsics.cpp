// What the prelude needs to know about objects. `_native.pyi` says what each intrinsic does.

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "model/builtins.h"
#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/constancy.h"
#include "model/classes/construction.h"
#include "model/classes/hashing.h"
#include "model/classes/hierarchy.h"
#include "model/classes/special_methods.h"
#include "model/memory/library_state.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/unknown.h"

namespace everypath {
namespace {

Value or_none(const Value& value) { return value.is_bound() ? value : Value::none(); }

Value intrinsic_make_class(Step& step, Arguments arguments) {
  return make_class(step, arguments[0], arguments[1], arguments[2], arguments[3]);
}

Value intrinsic_are_plain_bases(Step& step, Arguments arguments) {
  return Bool(
      std::ranges::all_of(items_of(step, arguments[0]).enumerate(step), [&](const Value& base) {
        return is_type(base) && is_exactly(class_of(step, base), type_type()) &&
               !find_override(step, base, "__init_subclass__").is_bound();
      }));
}

Value intrinsic_name_takers(Step& step, Arguments arguments) {
  std::vector<Value> takers;
  for (const auto& [name, value] : step.read<Class>(arguments[0]).attributes.entries()) {
    // An unknown descriptor is taken to leave the rest of the class alone.
    if (!(value.is(Kind::kInstance) || value.is(Kind::kClass)) || is_unknown(step, value)) continue;
    const Value hook = find_override(step, class_of(step, value), "__set_name__");
    if (!hook.is_bound()) continue;
    takers.push_back(make_tuple({make_str(name.text()), bind_special(step, hook, value)}));
  }
  return make_tuple(std::move(takers));
}

Value intrinsic_make_instance(Step& step, Arguments arguments) {
  return make_instance(step, arguments[0], {}, arguments.optional(1));
}

Value intrinsic_class_of(Step& step, Arguments arguments) { return class_of(step, arguments[0]); }

Value intrinsic_apparent_class(Step& step, Arguments arguments) {
  return apparent_class_of(step, arguments[0]);
}

Value intrinsic_payload(Step& step, Arguments arguments) { return payload_of(step, arguments[0]); }

Value intrinsic_special(Step& step, Arguments arguments) {
  const Value definition = find_special(step, arguments[0], name_in(step, arguments[1], "name"));
  return definition.is_bound() ? bind_special(step, definition, arguments[0]) : Value::none();
}

Value intrinsic_definition(Step& step, Arguments arguments) {
  const Value found = find_in_type(step, arguments[0], name_in(step, arguments[1], "name"));
  if (found.is(Kind::kOpaque)) step.unsupported("{}", found.as<Opaque>().reason);
  return found.is_bound() ? found : or_none(arguments.optional(2));
}

Value intrinsic_needs_init(Step& step, Arguments arguments) {
  const Value type = class_of(step, arguments[0]);
  if (!is_subclass(step, type, arguments[1])) return Bool(false);
  // Beside a `__new__` of its own, a class may leave any arguments to `object.__init__`.
  const Value init = find_in_type(step, type, "__init__");
  const bool is_inherited = init.is(Kind::kMember) && init.as<Member>().owner == &object_type() &&
                            init.as<Member>().name == "__init__";
  return Bool(!is_inherited || !find_override(step, type, "__new__").is_bound());
}

Value intrinsic_overrides(Step& step, Arguments arguments) {
  return Bool(find_override(step, arguments[0], name_in(step, arguments[1], "name")).is_bound());
}

Value intrinsic_slots(Step& step, Arguments arguments) {
  std::vector<Value> names;
  if (arguments[0].is(Kind::kClass)) {
    for (const Name name : step.read<Class>(arguments[0]).slots)
      names.push_back(make_str(name.text()));
  }
  return make_tuple(std::move(names));
}

Value intrinsic_subclasses(Step& step, Arguments arguments) {
  if (!arguments[0].is(Kind::kClass))
    step.unsupported("the subclasses of a built-in type are not modelled");
  return make_list(step, Sequence(subclasses_of(step, arguments[0])));
}

Value intrinsic_class_body(Step& step, Arguments arguments) {
  return or_none(step.read<Class>(arguments[0]).body);
}

Value intrinsic_identity(Step& /*step*/, Arguments arguments) {
  return arguments[0].is_on_heap() ? Value(possible_address(arguments[0].ref())) : Value::none();
}

Value intrinsic_id(Step& step, Arguments arguments) { return possible_address(step, arguments[0]); }

Value intrinsic_is_symbolic_text(Step& /*step*/, Arguments arguments) {
  return Bool(is_symbolic_name(arguments[0]));
}

Value intrinsic_is_stand_in(Step& step, Arguments arguments) {
  const Value& value = arguments[0];
  if (value.is(Kind::kClass)) return Bool(step.read<Class>(value).is_model());
  return Bool(value.is(Kind::kFunction) && stands_for_built_in(step, value));
}

Value intrinsic_bind(Step& /*step*/, Arguments arguments) {
  return make_method(arguments[0], arguments[1]);
}

Value intrinsic_alias(Step& step, Arguments arguments) {
  if (!arguments[0].is_none()) return make_alias(step, arguments[0], arguments[1]);
  return make_union(step, items_of(step, arguments[1]).enumerate(step));
}

Value intrinsic_alias_parts(Step& /*step*/, Arguments arguments) {
  if (!arguments[0].is(Kind::kAlias)) return Value::none();
  const auto& alias = arguments[0].as<Alias>();
  return make_tuple({alias.origin, make_tuple(alias.arguments)});
}

Value intrinsic_item_of_tuple(Step& step, Arguments arguments) {
  const Value items = payload_of(step, arguments[1]);
  if (!items.is(Kind::kTuple))
    step.raise(Error::kTypeError, "this field doesn't apply to a '{}' object",
               type_name(step, items));
  return tuple_type().get_item(step, items, arguments[0]);
}

Value intrinsic_hash_of_tuple(Step& step, Arguments arguments) {
  return hash_of_tuple(step, items_of(step, arguments[0]).enumerate(step));
}

Value intrinsic_count_lookups(Step& step, Arguments arguments) {
  step.heap().pending_lookups() += static_cast<int>(arguments[0].as_int().immediate());
  return Value::none();
}

Value intrinsic_resume(Step& step, Arguments arguments) {
  return step.resume(arguments[0], arguments[1], arguments[2].as_bool().is_true(), arguments[3]);
}

Value intrinsic_take_returned(Step& step, Arguments arguments) {
  return or_none(std::exchange(step.edit<Generator>(arguments[0]).returned, {}));
}

Value intrinsic_set_class_body(Step& step, Arguments arguments) {
  if (arguments[1].is_none()) return Value::none();
  const Provenance provenance =
      step.read<Module>(step.read<Function>(arguments[1]).module).provenance;
  auto& type = step.edit<Class>(arguments[0]);
  type.body = arguments[1];
  type.provenance = provenance;
  if (provenance != Provenance::kModel) remember(step, "latest class", arguments[0]);
  return Value::none();
}

Value intrinsic_holds_only_constants(Step& step, Arguments arguments) {
  return Bool(holds_only_constants(step, arguments[0]));
}

Value intrinsic_may_hold_objects(Step& step, Arguments arguments) {
  return Bool(may_hold_objects(step, arguments[0]));
}

Value intrinsic_parameters(Step& step, Arguments arguments) {
  if (!arguments[0].is(Kind::kFunction)) return Value::none();
  const auto& function = step.read<Function>(arguments[0]);
  std::vector<Value> described;
  for (const auto& [name, kind] : step.outline(*function.routine).parameters) {
    std::vector<Value> parts{make_str(name), Int(kind)};
    if (!function.defaults.empty() && function.defaults[described.size()].is_bound()) {
      parts.push_back(function.defaults[described.size()]);
    }
    described.push_back(make_tuple(std::move(parts)));
  }
  return make_tuple(std::move(described));
}

Value intrinsic_is_generator_function(Step& step, Arguments arguments) {
  return Bool(arguments[0].is(Kind::kFunction) &&
              step.outline(*step.read<Function>(arguments[0]).routine).is_generator);
}

Value intrinsic_source_of(Step& step, Arguments arguments) {
  if (!arguments[0].is(Kind::kFunction)) return make_str(type_name(step, arguments[0]));
  const auto& function = step.read<Function>(arguments[0]);
  const std::string_view body = step.outline(*function.routine).lambda_body;
  return make_str(body.empty() ? function.name : body);
}

Value intrinsic_rest_on(Step& step, Arguments arguments) {
  step.rest_on(name_in(step, arguments[0], "assumption").text());
  return Value::none();
}

constexpr std::array kObjectIntrinsics{
    Native{"make_class", intrinsic_make_class, 4, 4},
    Native{"are_plain_bases", intrinsic_are_plain_bases, 1, 1},
    Native{"name_takers", intrinsic_name_takers, 1, 1},
    Native{"make_instance", intrinsic_make_instance, 1, 2},
    Native{"class_of", intrinsic_class_of, 1, 1},
    Native{"payload", intrinsic_payload, 1, 1},
    Native{"special", intrinsic_special, 2, 2},
    Native{"definition", intrinsic_definition, 2, 3},
    Native{"needs_init", intrinsic_needs_init, 2, 2},
    Native{"overrides", intrinsic_overrides, 2, 2},
    Native{"apparent_class", intrinsic_apparent_class, 1, 1},
    Native{"slots", intrinsic_slots, 1, 1},
    Native{"subclasses", intrinsic_subclasses, 1, 1},
    Native{"class_body", intrinsic_class_body, 1, 1},
    Native{"identity", intrinsic_identity, 1, 1},
    Native{"id", intrinsic_id, 1, 1},
    Native{"is_symbolic_name", intrinsic_is_symbolic_text, 1, 1},
    Native{"is_stand_in", intrinsic_is_stand_in, 1, 1},
    Native{"bind", intrinsic_bind, 2, 2},
    Native{"alias", intrinsic_alias, 2, 2},
    Native{"alias_parts", intrinsic_alias_parts, 1, 1},
    Native{"item_of_tuple", intrinsic_item_of_tuple, 2, 2},
    Native{"hash_of_tuple", intrinsic_hash_of_tuple, 1, 1},
    Native{"count_lookups", intrinsic_count_lookups, 1, 1},
    Native{"resume", intrinsic_resume, 4, 4},
    Native{"set_class_body", intrinsic_set_class_body, 2, 2},
    Native{"holds_only_constants", intrinsic_holds_only_constants, 1, 1},
    Native{"may_hold_objects", intrinsic_may_hold_objects, 1, 1},
    Native{"parameters", intrinsic_parameters, 1, 1},
    Native{"is_generator_function", intrinsic_is_generator_function, 1, 1},
    Native{"source_of", intrinsic_source_of, 1, 1},
    Native{"rest_on", intrinsic_rest_on, 1, 1},
    Native{"take_returned", intrinsic_take_returned, 1, 1},
};

}  // namespace

Natives object_intrinsics() { return kObjectIntrinsics; }

}  // namespace everypath
