#include "model/classes/named_types.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

#include "model/builtins.h"
#include "model/classes/aliases.h"
#include "model/classes/attributes.h"
#include "model/classes/hierarchy.h"
#include "model/classes/layout.h"
#include "model/classes/members.h"
#include "model/cursor.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/tables/table_cursor.h"

namespace everypath {
namespace {

class NamedType : public Type {
 public:
  constexpr explicit NamedType(std::string_view name, const Type* parent = nullptr)
      : Type(name), parent_(parent) {}

  [[nodiscard]] const Type* base() const override { return parent_ ? parent_ : &object_type(); }
  Value construct(Step& step, Arguments /*arguments*/) const override {
    step.raise(Error::kTypeError, "cannot create '{}' instances", name());
  }
  Value field(Step& step, const Value& self, Name wanted) const override {
    return behaviour_of(self).field(step, self, wanted);
  }

 private:
  const Type* parent_;
};

class IteratorClass final : public NamedType {
 public:
  using NamedType::NamedType;

  Value construct(Step& step, Arguments arguments) const override {
    const Native& make = *std::ranges::find(iterator_makers(), Name(name()), &Native::name);
    const bool fits = arguments.size() >= make.fewest && arguments.size() <= make.most;
    return fits ? make.run(step, arguments) : Value::declined();
  }
};

void require_applicable(Step& step, const Value& descriptor, const Value& object) {
  const bool is_slot = descriptor.is(Kind::kInstance);
  const Value owner =
      is_slot ? slot_of(step, descriptor).owner : Value(*descriptor.as<Member>().owner);
  if (is_subclass(step, class_of(step, object), owner)) return;
  const Name name = is_slot ? slot_of(step, descriptor).name : descriptor.as<Member>().name;
  step.raise(Error::kTypeError, "descriptor '{}' for '{}' objects doesn't apply to a '{}' object",
             name.text(), class_name(step, owner), type_name(step, object));
}

Value descriptor_get(Step& step, Arguments arguments) {
  const Value& descriptor = arguments[0];
  const Value object = arguments[1].is_none() ? Value() : arguments[1];
  Value type = arguments.optional(2);
  if (!type.is_bound() || type.is_none()) {
    if (!object.is_bound()) step.raise(Error::kTypeError, "__get__(None, None) is invalid");
    type = class_of(step, object);
  }
  if (object.is_bound() &&
      (descriptor.is(Kind::kInstance) || role_of(descriptor.as<Member>()) <= MemberRole::kMethod)) {
    require_applicable(step, descriptor, object);
  }
  const Access access = bind_definition(step, descriptor, object, type, {});
  if (!access.is_found()) raise_missing_attribute(step, object, slot_of(step, descriptor).name);
  return access.value.is_bound() ? access.value : step.call(access.getter, {});
}

Value descriptor_assign(Step& step, Arguments arguments) {
  require_applicable(step, arguments[0], arguments[1]);
  return assign_through(step, arguments[0], arguments[1], arguments.optional(2));
}

constexpr std::array kDescriptorMethods{
    Native{"__get__", descriptor_get, 2, 3},
    Native{"__set__", descriptor_assign, 3, 3},
    Native{"__delete__", descriptor_assign, 2, 2},
};

class DescriptorKind final : public NamedType {
 public:
  using NamedType::NamedType;

  [[nodiscard]] Natives methods() const override { return kDescriptorMethods; }

  Value field(Step& step, const Value& self, Name wanted) const override {
    if (!self.is(Kind::kInstance)) return NamedType::field(step, self, wanted);
    const Slot slot = slot_of(step, self);
    if (wanted == "__name__") return make_str(slot.name.text());
    if (wanted == "__objclass__") return slot.owner;
    if (wanted == "__doc__") return Value::none();
    const std::string& owner = step.read<Class>(slot.owner).qualified_name;
    return make_str(fmt::format("{}.{}", owner, slot.name.text()));
  }
};

/// In the order of `TablePart`.
constexpr std::array kViewTypes{NamedType("dict_keys"), NamedType("dict_values"),
                                NamedType("dict_items")};
constexpr std::array kOrderedViewTypes{NamedType("odict_keys", kViewTypes.data()),
                                       NamedType("odict_values", &kViewTypes[1]),
                                       NamedType("odict_items", &kViewTypes[2])};

constexpr std::array kIteratorTypes{
    NamedType("list_iterator"),     NamedType("tuple_iterator"),
    NamedType("range_iterator"),    NamedType("str_iterator"),
    NamedType("dict_keyiterator"),  NamedType("dict_valueiterator"),
    NamedType("dict_itemiterator"), NamedType("set_iterator"),
    NamedType("bytes_iterator"),    NamedType("bytearray_iterator"),
    NamedType("memory_iterator"),   NamedType("list_reverseiterator"),
};
constexpr std::array kIteratorClasses{IteratorClass("enumerate"), IteratorClass("reversed"),
                                      IteratorClass("zip")};

constexpr DescriptorKind kMethodDescriptorType("method_descriptor");
constexpr DescriptorKind kSlotWrapperType("wrapper_descriptor");
constexpr DescriptorKind kClassMethodDescriptorType("classmethod_descriptor");
constexpr DescriptorKind kComputedFieldType("getset_descriptor");
constexpr DescriptorKind kStoredFieldType("member_descriptor");
constexpr NamedType kBoundSlotWrapperType("method-wrapper");
constexpr NamedType kUnionType("UnionType");

template <typename Types>
const Type* find_among(const Types& types, std::string_view name) {
  const auto found = std::ranges::find(types, name, &Type::name);
  return found == types.end() ? nullptr : &*found;
}

const Type& type_of_member(const Member& member) {
  switch (role_of(member)) {
    case MemberRole::kField:
      return is_stored_field(member) ? kStoredFieldType : kComputedFieldType;
    case MemberRole::kMethod:
      return is_slot_wrapper(member) ? kSlotWrapperType : kMethodDescriptorType;
    case MemberRole::kClassMethod:
      return kClassMethodDescriptorType;
    default:
      return native_type();
  }
}

const Type& type_of_bound_method(const Value& callee) {
  if (callee.is(Kind::kMember))
    return is_slot_wrapper(callee.as<Member>()) ? kBoundSlotWrapperType : native_type();
  return callee.is(Kind::kNative) && callee.as_native().owner ? native_type() : method_type();
}

/// The type of a sort of iterator, such as "list_iterator"; null if there is none of that name.
const Type* find_iterator_type(std::string_view name) {
  if (const Type* found = find_among(kIteratorTypes, name)) return found;
  return find_iterator_class(name);
}

}  // namespace

bool is_named_type(const Type& type) { return dynamic_cast<const NamedType*>(&type) != nullptr; }

const Type* find_iterator_class(std::string_view name) {
  return find_among(kIteratorClasses, name);
}

const Type& slot_type() { return kStoredFieldType; }

const Type& union_type() { return kUnionType; }

const Type& named_type_of(Step& step, const Value& value) {
  switch (value.kind()) {
    case Kind::kCursor: {
      const Type* found = find_iterator_type(step.read<Cursor>(value).type_name());
      return found ? *found : cursor_type();
    }
    case Kind::kDictView: {
      const auto& view = step.read<DictView>(value);
      const auto part = static_cast<std::size_t>(view.part);
      return view.is_ordered ? kOrderedViewTypes.at(part) : kViewTypes.at(part);
    }
    case Kind::kMember:
      return type_of_member(value.as<Member>());
    case Kind::kMethod:
      return type_of_bound_method(value.as<Method>().callee);
    default:
      return is_union(value) ? kUnionType : alias_type();
  }
}

}  // namespace everypath
