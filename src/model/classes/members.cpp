#include "model/classes/members.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "model/classes/aliases.h"
#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/exceptions.h"
#include "model/operations.h"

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
#include "model/classes/stand_ins.h"
};
constexpr MemberNames kPlainExceptionNames{"", " __init__ __new__ ", " "};
constexpr MemberNames kNoNames{"", " ", " "};
constexpr MemberNames kCursorNames{"", " __iter__ __next__ ", " "};
constexpr MemberNames kDictViewNames{
    "",
    " __and__ __contains__ __eq__ __ge__ __gt__ __hash__ __iter__ __le__ __len__ __lt__ __ne__ "
    "__or__ __rand__ __repr__ __reversed__ __ror__ __rsub__ __rxor__ __sub__ __xor__ isdisjoint ",
    " "};

constexpr std::string_view kClassMethods =
    " __class_getitem__ __init_subclass__ __prepare__ __subclasshook__ from_bytes fromhex "
    "fromkeys ";
constexpr std::string_view kStaticMethods = " __new__ maketrans ";
/// Many types define these again, to the same effect as `object`.
constexpr std::string_view kAttributeHooks = " __delattr__ __getattribute__ __setattr__ ";

bool is_listed(std::string_view names, Name name) {
  const std::string_view text = name.text();
  if (text.empty() || text.find(' ') != std::string_view::npos) return false;
  for (auto at = names.find(text); at != std::string_view::npos; at = names.find(text, at + 1)) {
    if (names[at - 1] == ' ' && names[at + text.size()] == ' ') return true;
  }
  return false;
}

const MemberNames& member_names_of(const Type& owner) {
  for (const MemberNames& names : kMemberNames) {
    if (names.type == owner.name()) return names;
  }
  if (&owner == &cursor_type()) return kCursorNames;
  if (&owner == &dict_view_type()) return kDictViewNames;
  return is_exception_type(owner) ? kPlainExceptionNames : kNoNames;
}

/// Whether the members of `owner` act on a built-in value, not on an instance or a class as such.
bool is_value_type(const Type& owner) {
  return !(&owner == &object_type() || &owner == &type_type() || &owner == &property_type() ||
           &owner == &classmethod_type() || &owner == &staticmethod_type() ||
           &owner == &super_type() || is_exception_type(owner));
}

[[noreturn]] void refuse_member(Step& step, const Member& member) {
  step.unsupported("{}.{} is not modelled", member.owner->name(), member.name.text());
}

Value find_prelude_method(Step& step, const Type& owner, Name name) {
  return step.find_in_prelude(methods_module(owner), name);
}

void check_receiver(Step& step, const Member& member, Values arguments) {
  if (arguments.empty()) {
    step.raise(Error::kTypeError, "unbound method {}.{}() needs an argument", member.owner->name(),
               member.name.text());
  }
  if (!is_subclass(step, class_of(step, arguments[0]), Value(*member.owner))) {
    if (arguments[0].is(Kind::kInstance)) require_true_type(step, arguments[0]);
    step.raise(Error::kTypeError, "descriptor '{}' for '{}' objects doesn't apply to a '{}' object",
               member.name.text(), member.owner->name(), type_name(step, arguments[0]));
  }
}

Value read_member_field(Step& step, const Member& member, const Value& self) {
  if (member.name == "__class__") return true_class_of(step, self);
  if (member.name == "__dict__") return step.hand_over("runtime.namespaces.namespace_of", {self});
  Value found = member.owner->field(step, payload_of(step, self), member.name);
  if (!found.is_bound()) refuse_member(step, member);
  return found;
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
    if (native) {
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
    if (member.name == "__class_getitem__" && arguments.size() == 2) {
      return make_alias(step, arguments[0], arguments[1]);
    }
    if (arguments.empty() || !arguments[0].is(Kind::kType)) refuse_member(step, member);
    arguments = arguments.subspan(1);
  }
  const Value function = find_prelude_method(step, *member.owner, member.name);
  if (!function.is_bound()) refuse_member(step, member);
  return step.call(function, arguments, keywords);
}

Value call_value_member(Step& step, const Member& member, Values arguments, Keywords keywords) {
  if (member.name == "__call__") return step.call(arguments[0], arguments.subspan(1), keywords);
  if (is_dunder(member.name) && keywords.empty()) {
    if (std::optional<Value> result = call_slot(step, member, arguments)) return *result;
  }
  const std::vector<Value> unwrapped =
      prepend(payload_of(step, arguments[0]), arguments.subspan(1));
  if (const Native* native = find_native_method(*member.owner, member.name)) {
    return step.call(Value(*native), unwrapped, keywords);
  }
  if (const Value function = find_prelude_method(step, *member.owner, member.name);
      function.is_bound()) {
    return step.call(function, unwrapped, keywords);
  }
  const Value common = step.find_in_prelude("runtime.built_in_members", member.name);
  if (!is_dunder(member.name) || !common.is_bound()) refuse_member(step, member);
  return step.call(common, prepend(Value(*member.owner), arguments), keywords);
}

}  // namespace

Value find_member(const Type& owner, Name name) {
  if (&owner == &object_type() && !is_dunder(name)) return {};
  const MemberNames& names = member_names_of(owner);
  if (!is_listed(names.methods, name) && !is_listed(names.fields, name)) return {};
  if (name == "__hash__" && (&owner == &list_type() || &owner == &dict_type() ||
                             &owner == &set_type() || &owner == &slice_type())) {
    return Value::none();
  }
  return {Kind::kMember, *new Member(owner, name)};
}

const Native* find_native_method(const Type& owner, Name name) {
  const Natives methods = owner.methods();
  const auto found = std::ranges::find(methods, name, &Native::name);
  return found == methods.end() ? nullptr : &*found;
}

MemberRole role_of(const Member& member) {
  if (is_listed(member_names_of(*member.owner).fields, member.name)) return MemberRole::kField;
  if (is_listed(kClassMethods, member.name)) return MemberRole::kClassMethod;
  return is_listed(kStaticMethods, member.name) ? MemberRole::kStaticMethod : MemberRole::kMethod;
}

Value call_member(Step& step, const Member& member, Values arguments, Keywords keywords) {
  const MemberRole role = role_of(member);
  if (role == MemberRole::kField) return read_member_field(step, member, arguments[0]);
  if (member.name == "__new__") return call_new(step, *member.owner, arguments, keywords);
  if (role == MemberRole::kMethod) check_receiver(step, member, arguments);
  if (member.owner != &object_type() && is_listed(kAttributeHooks, member.name)) {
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
