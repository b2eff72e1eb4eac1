#include "model/classes/hierarchy.h"

#include <algorithm>

#include "model/classes/members.h"
#include "model/classes/named_types.h"
#include "model/cursor.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "support/utf8.h"

namespace everypath {
namespace {

/// The first bound value that `look` gives along the method resolution order.
template <typename Look>
Value search_ancestry(Step& step, const Value& type, Look look) {
  if (type.is(Kind::kType)) {
    for (const Type* ancestor = &type.as_type(); ancestor; ancestor = ancestor->base()) {
      if (Value found = look(Value(*ancestor)); found.is_bound()) return found;
    }
    return {};
  }
  if (Value found = look(type); found.is_bound()) return found;
  for (const Value& ancestor : step.read<Class>(type).ancestors) {
    if (Value found = look(ancestor); found.is_bound()) return found;
  }
  return {};
}

}  // namespace

Value class_of(Step& step, const Value& value) {
  if (value.is(Kind::kInstance)) return step.read<Instance>(value).type;
  if (value.is(Kind::kClass)) return step.read<Class>(value).metaclass;
  if (value.is(Kind::kDictView) || value.is(Kind::kCursor) || value.is(Kind::kMember) ||
      value.is(Kind::kMethod) || value.is(Kind::kAlias)) {
    return Value(named_type_of(step, value));
  }
  if (value.is(Kind::kOpaque)) step.unsupported("{}", value.as<Opaque>().reason);
  return Value(behaviour_of(value));
}

bool is_subclass(Step& step, const Value& derived, const Value& base) {
  const auto match = [&](const Value& ancestor) { return same(ancestor, base) ? base : Value(); };
  return search_ancestry(step, derived, match).is_bound();
}

std::string class_name(Step& step, const Value& type) {
  return type.is(Kind::kType) ? std::string(type.as_type().name()) : step.read<Class>(type).name;
}

std::string qualified_class_name(Step& step, const Value& type) {
  return type.is(Kind::kType) ? class_name(step, type) : step.read<Class>(type).qualified_name;
}

std::string type_name(Step& step, const Value& value) {
  if (value.is(Kind::kCursor)) return std::string(step.read<Cursor>(value).type_name());
  return class_name(step, class_of(step, value));
}

Value payload_of(Step& step, const Value& value) {
  if (!value.is(Kind::kInstance)) return value;
  const Value& payload = step.read<Instance>(value).payload;
  return payload.is_bound() ? payload : value;
}

std::vector<Value> resolution_order(Step& step, const Value& type) {
  std::vector<Value> order;
  search_ancestry(step, type, [&](const Value& ancestor) {
    order.push_back(ancestor);
    return Value();
  });
  return order;
}

const Type& built_in_base(Step& step, const Value& type) {
  const auto built_in = [](const Value& ancestor) {
    return ancestor.is(Kind::kType) ? ancestor : Value();
  };
  return search_ancestry(step, type, built_in).as_type();
}

Value find_own(Step& step, const Value& type, Name name) {
  if (type.is(Kind::kType)) return find_member(step, type.as_type(), name);
  const Value* found = step.read<Class>(type).attributes.find(name);
  return found ? *found : Value();
}

Value find_in_type(Step& step, const Value& type, Name name) {
  return search_ancestry(step, type,
                         [&](const Value& ancestor) { return find_own(step, ancestor, name); });
}

Value find_override(Step& step, const Value& type, Name name) {
  if (!type.is(Kind::kClass)) return {};
  const auto has_it = [&](const Value& ancestor) {
    return ancestor.is(Kind::kClass) && step.read<Class>(ancestor).attributes.find(name);
  };
  if (!has_it(type) && std::ranges::none_of(step.read<Class>(type).ancestors, has_it)) return {};
  Value found = find_in_type(step, type, name);
  return found.is(Kind::kMember) && found.as<Member>().name == name ? Value() : found;
}

Name name_in(Step& step, const Value& text, std::string_view purpose) {
  const Value plain = payload_of(step, text);
  if (!plain.is(Kind::kStr)) {
    step.raise(Error::kTypeError, "{} must be string, not '{}'", purpose, type_name(step, text));
  }
  const std::optional<std::u32string> constant = constant_text(plain);
  if (!constant) step.unsupported("a symbolic {} is not modelled", purpose);
  return step.intern(encode_utf8(*constant));
}

}  // namespace everypath
