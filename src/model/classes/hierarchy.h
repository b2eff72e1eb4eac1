#pragma once

#include <string>
#include <vector>

#include "model/name.h"
#include "model/step.h"
#include "model/type.h"
#include "model/value.h"

/// Inheritance. A `type` below is a built-in type or a class.
namespace everypath {

inline bool is_type(const Value& value) { return value.is(Kind::kType) || value.is(Kind::kClass); }
inline bool is_exactly(const Value& type, const Type& built_in) {
  return type.is(Kind::kType) && &type.as_type() == &built_in;
}
inline bool is_dunder(Name name) { return name.text().starts_with("__"); }

/// `type.__qualname__`.
std::string qualified_class_name(Step& step, const Value& type);
/// `type.__mro__`.
std::vector<Value> resolution_order(Step& step, const Value& type);
/// The nearest built-in type that `type` derives from, which says what its instances are made of.
const Type& built_in_base(Step& step, const Value& type);

/// What `type` itself defines under `name`, before any binding; unbound if nothing.
Value find_own(Step& step, const Value& type, Name name);
/// The same, along its method resolution order.
Value find_in_type(Step& step, const Value& type, Name name);
/// As `find_in_type`, but unbound where the definition is that of a built-in type.
Value find_override(Step& step, const Value& type, Name name);

/// A constant str as a name. `purpose` says what it names, should it be symbolic.
Name name_in(Step& step, const Value& text, std::string_view purpose);

}  // namespace everypath
