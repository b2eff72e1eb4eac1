#include "model/classes/construction.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/members.h"
#include "model/errors/exceptions.h"
#include "model/errors/os_error.h"
#include "model/numbers/index_objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/hash_table.h"

namespace everypath {
namespace {

Value call_prelude(Step& step, Name function, Values arguments, Keywords keywords) {
  return step.call(step.prelude_function(function), arguments, keywords);
}

void refuse_abstract_class(Step& step, const Value& type) {
  const Value abstract =
      type.is(Kind::kClass) ? find_own(step, type, "__abstractmethods__") : Value();
  if (!abstract.is_bound()) return;
  if (!abstract.is(Kind::kFrozenSet) && !abstract.is(Kind::kSet))
    step.unsupported("__abstractmethods__ that are no set are not modelled");
  std::vector<std::string_view> names;
  for (const HashTable::Entry& entry : step.read<HashTable>(abstract).entries()) {
    if (entry.key.is_bound()) names.push_back(name_in(step, entry.key, "name of a method").text());
  }
  if (names.empty()) return;
  std::ranges::sort(names);
  std::string listed;
  for (const std::string_view name : names) listed.append(listed.empty() ? "" : ", ").append(name);
  step.raise(Error::kTypeError, "Can't instantiate abstract class {} with abstract method{} {}",
             class_name(step, type), names.size() > 1 ? "s" : "", listed);
}

/// Whether they are an encoding, a `subject`, a start, an end and a reason.
bool describes_codec_failure(Values arguments, Kind subject) {
  const std::array kinds{Kind::kStr, subject, Kind::kInt, Kind::kInt, Kind::kStr};
  return std::ranges::equal(arguments, kinds, {}, &Value::kind);
}

/// Whether it has a file, a line, a column and a text, and perhaps where those end.
bool describes_place(Step& step, const Value& details) {
  const Value plain = payload_of(step, details);
  if (!plain.is(Kind::kTuple) && !plain.is(Kind::kList)) return false;
  const Int size = items_of(step, plain).size();
  return step.decide(size == 4 || size == 6);
}

/// Some exceptions give their arguments a meaning, which is not modelled.
void refuse_structured_exception(Step& step, const Value& type, Values arguments) {
  const auto derives = [&](Name base) {
    return is_subclass(step, type, Value(*find_exception_type(base)));
  };
  const bool has_odd_place = derives("SyntaxError") && arguments.size() == 2 &&
                             !find_override(step, type, "__init__").is_bound() &&
                             !describes_place(step, arguments[1]);
  if (has_odd_place || derives("UnicodeTranslateError") ||
      (derives("UnicodeDecodeError") && !describes_codec_failure(arguments, Kind::kBytes)) ||
      (derives("UnicodeEncodeError") && !describes_codec_failure(arguments, Kind::kStr))) {
    step.unsupported("the arguments of {} are not modelled", class_name(step, type));
  }
}

/// CPython calls `__del__` at times that the model does not follow, so the object is watched
/// instead. Only a library's is trusted to do nothing if it has nothing left to do at the end of
/// the path.
void doubt_finalizer(Step& step, const Value& type) {
  if (!type.is(Kind::kClass) || !find_override(step, type, "__del__").is_bound()) return;
  for (const Value& ancestor : resolution_order(step, type)) {
    if (ancestor.is(Kind::kClass) && find_own(step, ancestor, "__del__").is_bound() &&
        step.read<Class>(ancestor).provenance == Provenance::kProject) {
      return step.approximate(Approximation::kUnder, "the time of a __del__ is not followed");
    }
  }
}

/// What `__new__` of `object` or of an exception makes.
Value make_blank(Step& step, const Type& owner, const Value& type, Values arguments) {
  if (&owner == &object_type()) {
    refuse_abstract_class(step, type);
    return make_instance(step, type);
  }
  refuse_structured_exception(step, type, arguments);
  Attributes attributes;
  if (is_os_error_class(step, type)) {
    const Value chosen = os_error_class(step, type, arguments);
    fill_os_error(chosen, is_filled_by_init(step, type) ? Values() : arguments, attributes);
    return make_instance(step, chosen, std::move(attributes));
  }
  attributes.set("args", make_tuple({arguments.begin(), arguments.end()}));
  return make_instance(step, type, std::move(attributes));
}

/// Raises where the `__init__` of `object` or of an exception would.
void check_inherited_init(Step& step, const Type& owner, const Value& type, Values arguments,
                          Keywords keywords) {
  if (&owner == &object_type() && !(arguments.empty() && keywords.empty())) {
    step.raise(Error::kTypeError, "{}() takes no arguments", class_name(step, type));
  }
  if (keywords.empty()) return;
  step.raise(Error::kTypeError, "{}() takes no keyword arguments", class_name(step, type));
}

/// The owner of a definition that is a member of `object` or of an exception, else null.
const Type* plain_owner(const Value& definition) {
  if (!definition.is(Kind::kMember)) return nullptr;
  const Type* owner = definition.as<Member>().owner;
  return owner == &object_type() || is_exception_type(*owner) ? owner : nullptr;
}

/// `classmethod` and `staticmethod` copy attributes, which may take Python code to read.
bool wraps_an_object(const Value& type, Values arguments) {
  return (is_exactly(type, classmethod_type()) || is_exactly(type, staticmethod_type())) &&
         arguments.size() == 1 && (arguments[0].is(Kind::kInstance) || arguments[0].is_none());
}

/// Whether calling `type` with it gives the value back.
bool is_immutable_of_type(const Value& value, const Type& type) {
  return value.kind() >= Kind::kInt && value.kind() <= Kind::kTuple &&
         &behaviour_of(value) == &type;
}

Value construct_built_in(Step& step, const Type& type, Values arguments, Keywords keywords) {
  if (keywords.empty()) {
    Value made = with_index_objects(
        step, [&] { return type.construct(step, Arguments(arguments)); },
        [&] { return Value(type); }, arguments);
    if (!made.is(Kind::kDeclined)) return made;
  }
  const Value function = step.find_in_prelude(type, "construct");
  if (!keywords.empty() &&
      (&type == &bool_type() || &type == &range_type() || &type == &slice_type()))
    step.raise(Error::kTypeError, "{}() takes no keyword arguments", type.name());
  if (!function.is_bound()) step.unsupported("this call of {}() is not modelled", type.name());
  return step.call(function, arguments, keywords);
}

}  // namespace

Value make_instance(Step& step, Value type, Attributes attributes, Value payload) {
  doubt_finalizer(step, type);
  auto instance = make_rc<Instance>(std::move(type));
  instance->attributes = std::move(attributes);
  instance->payload = std::move(payload);
  return step.allocate(Kind::kInstance, instance);
}

Value instantiate(Step& step, const Value& type, Values arguments, Keywords keywords) {
  if (wraps_an_object(type, arguments))
    return call_prelude(step, "runtime.special.instantiate", prepend(type, arguments), keywords);
  if (type.is(Kind::kType) && !is_exactly(type, object_type()) &&
      !is_exception_type(type.as_type())) {
    return construct_built_in(step, type.as_type(), arguments, keywords);
  }
  const Type* maker = plain_owner(find_in_type(step, type, "__new__"));
  if (type.is(Kind::kClass) && find_override(step, type, "__del__").is_bound()) {
    return call_prelude(step, "runtime.finalizers.instantiate", prepend(type, arguments), keywords);
  }
  if (!maker) {
    return call_prelude(step, "runtime.special.instantiate", prepend(type, arguments), keywords);
  }
  Value instance = make_blank(step, *maker, type, arguments);
  const Value init = find_in_type(step, type, "__init__");
  if (const Type* owner = plain_owner(init);
      owner && (keywords.empty() || !takes_keywords(*owner))) {
    check_inherited_init(step, *owner, type, arguments, keywords);
    return instance;
  }
  return step.initialize(instance, bind_special(step, init, instance), arguments, keywords);
}

Value call_new(Step& step, const Type& owner, Values arguments, Keywords keywords) {
  if (arguments.empty() || !is_type(arguments[0]) ||
      !is_subclass(step, arguments[0], Value(owner))) {
    step.raise(Error::kTypeError, "{0}.__new__(X): X is not a subtype of {0}", owner.name());
  }
  const Value& type = arguments[0];
  if (&owner == &type_type()) {
    return call_prelude(step, "runtime.metaclasses.create", arguments, keywords);
  }
  if (is_exception_type(owner)) return make_blank(step, owner, type, arguments.subspan(1));
  if (&owner == &module_type()) {
    if (!type.is(Kind::kClass)) step.unsupported("a module without a name is not modelled");
    return make_instance(step, type);
  }
  if (&owner == &property_type() || &owner == &classmethod_type() ||
      &owner == &staticmethod_type()) {
    const Value blank = owner.construct(step, Arguments(std::array{Value::none()}));
    step.edit<Instance>(blank).type = type;
    return blank;
  }
  if (type.is(Kind::kClass) && arguments.size() == 2 && keywords.empty() &&
      is_immutable_of_type(arguments[1], owner)) {
    return make_instance(step, type, {}, arguments[1]);
  }
  if (&owner != &object_type()) {
    return call_prelude(step, "runtime.built_in_members.__new__", prepend(Value(owner), arguments),
                        keywords);
  }
  if (&built_in_base(step, type) != &owner) {
    step.raise(Error::kTypeError, "object.__new__({}) is not safe", class_name(step, type));
  }
  if ((arguments.size() > 1 || !keywords.empty()) &&
      (find_override(step, type, "__new__").is_bound() ||
       !find_override(step, type, "__init__").is_bound())) {
    step.raise(Error::kTypeError,
               "object.__new__() takes exactly one argument (the type to instantiate)");
  }
  return make_blank(step, owner, type, {});
}

Value call_object(Step& step, const Value& callee, Values arguments, Keywords keywords) {
  if (callee.is(Kind::kMember)) return call_member(step, callee.as<Member>(), arguments, keywords);
  if (callee.is(Kind::kAlias) && !is_union(callee))
    return call_prelude(step, "methods.GenericAlias.instantiate", prepend(callee, arguments),
                        keywords);
  const Value type = class_of(step, callee);
  const Value call = is_type(callee) ? find_override(step, type, "__call__")
                                     : find_in_type(step, type, "__call__");
  if (call.is_bound()) return call_special(step, call, callee, arguments, keywords);
  if (is_type(callee)) return instantiate(step, callee, arguments, keywords);
  step.raise(Error::kTypeError, "'{}' object is not callable", type_name(step, callee));
}

}  // namespace everypath
