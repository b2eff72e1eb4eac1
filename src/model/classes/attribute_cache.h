#pragma once

#include <cstdint>

#include "model/name.h"
#include "model/objects.h"
#include "model/step.h"
#include "model/value.h"

namespace everypath {

struct Native;

/// An inline cache: what one name means on the objects of one class, and where they hold it. It
/// leaves all but the plainest cases to `get_attribute` and `set_attribute`.
class AttributeCache {
 public:
  /// What the class says of the name.
  enum class Definition : std::uint8_t {
    kOther,  // a hook, or a descriptor that is none of those below
    kNone,
    kValue,
    kFunction,
    kSlot,
    kProperty,
  };

  /// Makes the cache speak of `instance`.
  void aim_at(Step& step, const Instance& instance, Name name) {
    if (class_version_ != step.class_version() || !same(type_, instance.type)) [[unlikely]]
      look_at_class(step, instance.type, name);
    if (layout_ != instance.attributes.layout()) [[unlikely]]
      look_at_attributes(instance.attributes, name);
  }

  /// What decides how the attribute is read.
  [[nodiscard]] Definition for_reading() const {
    return is_in_place_ ? for_reading_ : Definition::kOther;
  }
  /// Whether an assignment only has to store its value among the instance's attributes.
  [[nodiscard]] bool is_stored_plainly() const { return is_in_place_ && is_stored_plainly_; }
  [[nodiscard]] const Value& definition() const { return *definition_; }
  /// Among the instance's attributes, or `kAbsent`.
  [[nodiscard]] std::uint32_t position() const { return position_; }

  /// The same for the globals of a module.
  std::uint32_t position_in(const Module& module, Name name) {
    if (layout_ != module.globals.layout()) [[unlikely]]
      look_at_attributes(module.globals, name);
    return position_;
  }

  /// The method of a built-in value, if it is written in C++.
  const Native* native_method(const Value& object, Name name) {
    if (kind_ != object.kind()) [[unlikely]]
      look_at_built_in(object, name);
    return native_;
  }

  static constexpr std::uint32_t kAbsent = UINT32_MAX;

 private:
  void look_at_class(Step& step, const Value& type, Name name);
  void look_at_attributes(const Attributes& attributes, Name name);
  void look_at_built_in(const Value& object, Name name);

  std::uint64_t class_version_ = 0;
  Value type_;
  const Value* definition_ = nullptr;  // inside a class, which lives as long as that version
  std::uint64_t layout_ = 0;
  const Native* native_ = nullptr;
  std::uint32_t position_ = kAbsent;
  Definition for_reading_ = Definition::kOther;
  bool is_stored_plainly_ = false;
  bool is_in_place_ = false;  // no other object serves as the instance's `__dict__`
  Kind kind_ = Kind::kUnbound;
};

}  // namespace everypath
