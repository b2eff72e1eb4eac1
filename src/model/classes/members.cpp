#include "model/classes/members.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/classes/named_types.h"
#include "model/classes/special_names.h"
#include "model/classes/stand_ins.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/python_names.h"
#include "support/python_rules.h"
#include "support/word_list.h"

namespace everypath {
namespace {

/// Each list has a space on both sides of every name.
struct MemberNames {
  std::string_view type;
  std::string_view methods;
  std::string_view fields;
};

constexpr MemberNames kMemberNames[] = {
#include "model/classes/member_names.inc"
};
constexpr MemberNames kPlainExceptionNames{"", " __init__ __new__ ", " __doc__ "};

constexpr std::string_view kClassMethods =
    " __class_getitem__ __getformat__ __init_subclass__ __prepare__ __subclasshook__ from_bytes "
    "from_number fromhex fromkeys ";
constexpr std::string_view kStaticMethods = " __new__ maketrans ";
/// The special methods that fill no slot of a type in CPython.
constexpr std::string_view kPlainSpecialMethods =
    " __bytes__ __ceil__ __complex__ __dir__ __enter__ __exit__ __floor__ __format__ "
    "__getnewargs__ __getstate__ __instancecheck__ __length_hint__ __mro_entries__ __reduce__ "
    "__reduce_ex__ __reversed__ __round__ __set_name__ __setstate__ __sizeof__ __subclasscheck__ "
    "__subclasses__ __trunc__ ";
constexpr std::string_view kStoredFields =
    " __args__ __base__ __builtins__ __closure__ __func__ __globals__ __mro__ __origin__ "
    "__suppress_context__ __thisclass__ __wrapped__ code errno fdel fget filename fset start step "
    "stop strerror value ";
/// Many types define these again, to the same effect as `object`.
constexpr std::string_view kAttributeHooks = " __delattr__ __getattribute__ __setattr__ ";

struct NameHash {
  std::size_t operator()(Name name) const { return name.hash(); }
};
struct Listing {
  MemberRole role = MemberRole::kMethod;
  PythonRule rule{kOldestPython.minor};  // that brought it
  Value member;
};
using Roles = std::unordered_map<Name, Listing, NameHash>;

void for_each_listed(std::string_view names, FunctionRef<void(Name)> visit) {
  for (std::size_t start = 1, end = 0; start < names.size(); start = end + 1) {
    end = names.find(' ', start);
    if (end > start) visit(Name(names.substr(start, end - start)));
  }
}

MemberRole role_of_method(Name name) {
  if (is_listed(kClassMethods, name.text())) return MemberRole::kClassMethod;
  return is_listed(kStaticMethods, name.text()) ? MemberRole::kStaticMethod : MemberRole::kMethod;
}

Roles read_roles(const MemberNames& names) {
  Roles roles;
  for_each_listed(names.fields,
                  [&](Name name) { roles.emplace(name, Listing{MemberRole::kField}); });
  for_each_listed(names.methods,
                  [&](Name name) { roles.emplace(name, Listing{role_of_method(name)}); });
  for (const auto& [owner, text, rule, form] : kLaterNames) {
    if (owner != names.type) continue;
    const Name name(text);
    roles[name] = {form == LaterName::Form::kField ? MemberRole::kField : role_of_method(name),
                   rule};
  }
  return roles;
}

const Roles& roles_in(const Type& owner) {
  static std::unordered_map<const Type*, Roles> known;
  const auto [place, is_new] = known.try_emplace(&owner);
  if (is_new) {
    const auto* row = std::ranges::find(kMemberNames, owner.name(), &MemberNames::type);
    if (row != std::end(kMemberNames)) {
      place->second = read_roles(*row);
    } else if (is_exception_type(owner)) {
      place->second = read_roles(kPlainExceptionNames);
    }
    for (auto& [name, listing] : place->second)
      listing.member = {Kind::kMember, *new Member(owner, name)};
  }
  return place->second;
}

bool is_unhashable(const Step& step, const Type& owner) {
  if (&owner == &slice_type()) return !step.python().has(rules::kSlicesHash);
  return &owner == &list_type() || &owner == &dict_type() || &owner == &set_type() ||
         owner.name() == "dict_keys" || owner.name() == "dict_items";
}

/// Whether the members of `owner` act on a built-in value, not on an instance or a class as such.
bool is_value_type(const Type& owner) {
  return !(&owner == &object_type() || &owner == &type_type() || &owner == &property_type() ||
           &owner == &classmethod_type() || &owner == &staticmethod_type() ||
           &owner == &super_type() || &owner == &module_type() || is_exception_type(owner));
}

[[noreturn]] void refuse_member(Step& step, const Member& member) {
  step.unsupported("{}.{} is not modelled", member.owner->name(), member.name.text());
}

Value find_prelude_method(Step& step, const Type& owner, Name name) {
  return step.find_in_prelude(owner, name);
}

void check_receiver(Step& step, const Member& member, Values arguments) {
  if (arguments.empty()) {
    step.raise(Error::kTypeError, "unbound method {}.{}() needs an argument", member.owner->name(),
               member.name.text());
  }
  if (!is_subclass(step, class_of(step, arguments[0]), Value(*member.owner)) &&
      !is_subclass(step, true_class_of(step, arguments[0]), Value(*member.owner))) {
    step.raise(Error::kTypeError, "descriptor '{}' for '{}' objects doesn't apply to a '{}' object",
               member.name.text(), member.owner->name(), type_name(step, arguments[0]));
  }
}

Value read_member_field(Step& step, const Member& member, const Value& self) {
  if (member.name == "__class__") return true_class_of(step, self);
  if (member.name == "__dict__") return namespace_of(step, self);
  if (member.name == "__weakref__")
    return step.hand_over("runtime.built_in_members.first_weak_reference", {self});
  // An instance of a subclass of `module` is no `Module`.
  const bool is_foreign = member.owner == &module_type() && !self.is(Kind::kModule);
  Value found = is_foreign ? find_own_attribute(step, self, member.name)
                           : member.owner->field(step, payload_of(step, self), member.name);
  if (found.is_bound()) return found;
  const Type& home = is_named_type(*member.owner) ? behaviour_of(self) : *member.owner;
  const Value reader = member.name == "__doc__" && &home != member.owner
                           ? Value()
                           : find_prelude_method(step, home, member.name);
  if (reader.is(Kind::kFunction)) return step.call(reader, {&self, 1});
  if (member.name == "__doc__") return step.call(docstring_getter(step), {});
  refuse_member(step, member);
}

void check_native_arguments(Step& step, const Member& member, const Native& native,
                            std::size_t count, Keywords keywords) {
  if (!keywords.empty()) {
    step.raise(Error::kTypeError, "{}.{}() takes no keyword arguments", member.owner->name(),
               member.name.text());
  }
  if (count < native.fewest || (native.most != Native::kAnyNumber && count > native.most)) {
    step.raise(Error::kTypeError, "expected {} arguments, got {}", native.fewest - 1, count - 1);
  }
}

/// A member of `object`, `type`, an exception or a descriptor, which gets its object as it is.
Value call_object_member(Step& step, const Member& member, Values arguments, Keywords keywords) {
  if (member.owner == &type_type() && member.name == "__call__") {
    return instantiate(step, arguments[0], arguments.subspan(1), keywords);
  }
  if (member.owner == &object_type() && member.name == "__init__" && !keywords.empty()) {
    // It only asks whether there is any argument.
    return call_object_member(step, member, std::array{arguments[0], keywords[0].value}, {});
  }
  for (const Type* home = member.owner; home; home = home->base()) {
    const Native* native = find_native_method(*home, member.name);
    if (native && (keywords.empty() || !takes_keywords(*home))) {
      check_native_arguments(step, member, *native, arguments.size(), keywords);
      return native->run(step, Arguments(arguments));
    }
    const Value function = find_prelude_method(step, *home, member.name);
    if (function.is_bound()) return step.call(function, arguments, keywords);
    // The exceptions share the implementation of `BaseException`.
    if (!is_exception_type(*home)) break;
  }
  refuse_member(step, member);
}

/// A class method or static method of a value type. Its implementation takes no class.
Value call_type_member(Step& step, const Member& member, Values arguments, Keywords keywords) {
  if (role_of(member) == MemberRole::kClassMethod) {
    if (arguments.empty() || !is_type(arguments[0])) refuse_member(step, member);
    if (!is_exactly(arguments[0], *member.owner)) {
      const Value of_owner =
          make_method(find_member(step, *member.owner, member.name), Value(*member.owner));
      return step.call(step.prelude_function("runtime.built_in_members.make_for_subclass"),
                       prepend(of_owner, arguments), keywords);
    }
    arguments = arguments.subspan(1);
  }
  const Value function = find_prelude_method(step, *member.owner, member.name);
  if (!function.is_bound()) refuse_member(step, member);
  return step.call(function, arguments, keywords);
}

/// Whether `call_slot` carries it out, given the right number of arguments.
bool is_operation(Name name) {
  const auto has_it = [&](const OperatorNames& names) {
    return names.plain == name || names.reflected == name || names.in_place == name;
  };
  return is_listed(" __bool__ __contains__ __delitem__ __getitem__ __iter__ __len__ __setitem__ ",
                   name.text()) ||
         std::ranges::any_of(kBinaryNames, has_it) || std::ranges::any_of(kComparisonNames, has_it);
}

Value call_value_member(Step& step, const Member& written, Values arguments, Keywords keywords) {
  const Value& self = arguments[0];
  const Name name = written.name;
  if (name == "__call__") return step.call(payload_of(step, self), arguments.subspan(1), keywords);
  if (name == "__iter__" && find_member(step, *written.owner, "__next__").is_bound()) return self;
  const Value plain = payload_of(step, self);
  const bool is_named = is_named_type(*written.owner);
  if (const Native* native = is_named ? find_native_method(*written.owner, name) : nullptr)
    return step.call(Value(*native), arguments, keywords);
  if (plain.is(Kind::kInstance) && step.read<Instance>(plain).type.is(Kind::kClass)) {
    // An instance of the prelude that stands for a built-in value has methods of its own.
    const Value method = find_override(step, class_of(step, plain), name);
    if (!method.is_bound() || method.is_none()) refuse_member(step, written);
    return call_special(step, method, plain, arguments.subspan(1), keywords);
  }
  const Member member(is_named ? behaviour_of(plain) : *written.owner, name);
  if (is_dunder(name) && keywords.empty()) {
    if (std::optional<Value> result = call_slot(step, member, arguments)) return *result;
  }
  // The keywords were meant for the `__new__` of a subclass.
  if (name == "__init__" && plain.is(Kind::kList) &&
      find_override(step, class_of(step, self), "__new__").is_bound())
    keywords = {};
  const std::vector<Value> unwrapped = prepend(plain, arguments.subspan(1));
  if (const Native* native = find_native_method(*member.owner, name))
    return step.call(Value(*native), unwrapped, keywords);
  const Value function =
      plain.is(Kind::kInstance) ? Value() : find_prelude_method(step, *member.owner, name);
  if (function.is_bound()) return step.call(function, unwrapped, keywords);
  if (is_operation(name) && name != "__pow__" && name != "__rpow__")
    step.raise(Error::kTypeError, "{}() does not take these arguments", name.text());
  const Value common = step.find_in_prelude("runtime.built_in_members", name);
  if (!is_dunder(name) || !common.is(Kind::kFunction)) refuse_member(step, written);
  return step.call(common, prepend(Value(*written.owner), arguments), keywords);
}

}  // namespace

Value find_member(const Step& step, const Type& owner, Name name) {
  if (&owner == &object_type() && !is_dunder(name)) return {};
  const Roles& roles = roles_in(owner);
  const auto found = roles.find(name);
  if (found == roles.end() || !step.python().has(found->second.rule)) return {};
  if (name == "__hash__" && is_unhashable(step, owner)) return Value::none();
  return found->second.member;
}

std::vector<Name> member_names(const Step& step, const Type& owner) {
  std::vector<Name> names;
  for (const auto& [name, listing] : roles_in(owner)) {
    if (step.python().has(listing.rule)) names.push_back(name);
  }
  std::ranges::sort(names, {}, &Name::text);
  return names;
}

bool has_fields_of_its_own(const Type& owner) {
  return std::ranges::any_of(roles_in(owner), [](const auto& member) {
    return member.second.role == MemberRole::kField && member.first != "__doc__";
  });
}

const Native* find_native_method(const Type& owner, Name name) {
  const Natives methods = owner.methods();
  const auto found = std::ranges::find(methods, name, &Native::name);
  return found == methods.end() ? nullptr : &*found;
}

MemberRole role_of(const Member& member) {
  const Roles& roles = roles_in(*member.owner);
  const auto found = roles.find(member.name);
  // A class gets its `__dict__` and `__weakref__` as fields of `object`, which lacks them.
  return found == roles.end() ? MemberRole::kField : found->second.role;
}

bool is_slot_wrapper(const Member& member) {
  return is_dunder(member.name) && role_of(member) == MemberRole::kMethod &&
         !is_listed(kPlainSpecialMethods, member.name.text());
}

bool is_stored_field(const Member& member) { return is_listed(kStoredFields, member.name.text()); }

Value docstring_getter(Step& step) {
  return step.prelude_function("runtime.built_in_members.docstring");
}

Value call_member(Step& step, const Member& member, Values arguments, Keywords keywords) {
  const MemberRole role = role_of(member);
  if (role == MemberRole::kField) {
    if (arguments.size() != 1) step.raise(Error::kTypeError, "this descriptor is not callable");
    return read_member_field(step, member, arguments[0]);
  }
  if (member.name == "__new__") return call_new(step, *member.owner, arguments, keywords);
  if (member.name == "__class_getitem__" && arguments.size() == 2) {
    if (member.owner != &union_type()) return make_alias(step, arguments[0], arguments[1]);
    return step.hand_over("methods.UnionType.union_of", {arguments[1]});
  }
  if (role == MemberRole::kMethod) check_receiver(step, member, arguments);
  if (member.owner == &object_type() && !arguments.empty() && is_type(arguments[0]) &&
      (member.name == "__setattr__" || member.name == "__delattr__")) {
    step.raise(Error::kTypeError, "can't apply this {} to type object", member.name.text());
  }
  if (member.owner != &object_type() && is_listed(kAttributeHooks, member.name.text())) {
    return call_object_member(step, Member(object_type(), member.name), arguments, keywords);
  }
  if (!is_value_type(*member.owner)) {
    if (arguments.empty()) refuse_member(step, member);
    return call_object_member(step, member, arguments, keywords);
  }
  return role == MemberRole::kMethod ? call_value_member(step, member, arguments, keywords)
                                     : call_type_member(step, member, arguments, keywords);
}

std::vector<Value> prepend(Value first, Values rest) {
  std::vector<Value> all;
  all.reserve(rest.size() + 1);
  all.push_back(std::move(first));
  all.insert(all.end(), rest.begin(), rest.end());
  return all;
}

}  // namespace everypath
