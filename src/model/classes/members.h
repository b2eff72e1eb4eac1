#pragma once

#include <optional>
#include <vector>

#include "model/name.h"
#include "model/objects.h"
#include "model/step.h"
#include "model/type.h"
#include "model/value.h"

/// The attributes of built-in types: which exist in CPython, and how each is carried out here.
namespace everypath {

/// What `owner` itself defines under `name` in CPython: a `Member`, None for a `__hash__` that it
/// switches off, or unbound.
Value find_member(const Step& step, const Type& owner, Name name);
/// The names of all that it defines itself.
std::vector<Name> member_names(const Step& step, const Type& owner);
/// Whether its instances have fields that those of its base lack.
bool has_fields_of_its_own(const Type& owner);
const Native* find_native_method(const Type& owner, Name name);

/// What a member is bound to when it is read from an object.
enum class MemberRole : std::uint8_t {
  kField,  // calling it on the object gives its value
  kMethod,
  kClassMethod,
  kStaticMethod,
};
MemberRole role_of(const Member& member);
/// Whether CPython gives it the type of `int.__add__`, and not that of `int.bit_length`.
bool is_slot_wrapper(const Member& member);
/// Whether CPython gives it the type of `slice.start`, and not that of `int.real`.
bool is_stored_field(const Member& member);
/// Calling it gives what stands for the `__doc__` of whatever CPython has in C.
Value docstring_getter(Step& step);

Value call_member(Step& step, const Member& member, Values arguments, Keywords keywords);

/// Runs a special method of a built-in value, such as `list.__getitem__`, on the virtual functions
/// of its type. Nothing if none of them stands for that name.
std::optional<Value> call_slot(Step& step, const Member& member, Values arguments);

/// `first`, then `rest`.
std::vector<Value> prepend(Value first, Values rest);

}  // namespace everypath
