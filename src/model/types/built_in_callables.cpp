// Natives, bound methods and the members of built-in types.

#include <optional>
#include <string>

#include "model/classes/special_methods.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/type.h"

namespace everypath {
namespace {

/// A field of a native or a member. `owner` is null for a function that is no method.
Value field_of_built_in(const Type* owner, Name called, Name wanted) {
  if (wanted == "__name__") return make_str(called.text());
  if (wanted == "__qualname__")
    return make_str(owner ? fmt::format("{}.{}", owner->name(), called.text())
                          : std::string(called.text()));
  if (wanted == "__module__") return owner ? Value::none() : make_str("builtins");
  if (wanted == "__objclass__" || wanted == "__self__") return owner ? Value(*owner) : Value();
  return {};
}

class NativeType final : public Type {
 public:
  constexpr NativeType() : Type("builtin_function_or_method") {}

  Value construct(Step& step, Arguments /*arguments*/) const override {
    step.raise(Error::kTypeError, "cannot create '{}' instances", name());
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    if (self.is(Kind::kNative)) return same(self, other);
    return behaviour_of(self).equals(step, self, other);
  }

  Value field(Step& step, const Value& self, Name wanted) const override {
    if (!self.is(Kind::kNative)) return behaviour_of(self).field(step, self, wanted);
    const Native& native = self.as_native();
    return field_of_built_in(native.owner ? &native.owner() : nullptr, native.name, wanted);
  }
};

class MethodType final : public Type {
 public:
  constexpr MethodType() : Type("method") {}

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.size() != 2)
      step.raise(Error::kTypeError, "method expected 2 arguments, got {}", arguments.size());
    if (!find_special(step, arguments[0], "__call__").is_bound())
      step.raise(Error::kTypeError, "first argument must be callable");
    if (arguments[1].is_none()) step.raise(Error::kTypeError, "instance must not be None");
    return make_method(arguments[0], arguments[1]);
  }

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    if (!other.is(Kind::kMethod)) return false;
    const auto& mine = self.as<Method>();
    const auto& theirs = other.as<Method>();
    const std::optional<Bool> same_callee = equal(step, mine.callee, theirs.callee);
    if (!same_callee) return std::nullopt;
    return *same_callee && identical(step, mine.self, theirs.self);
  }

  Value field(Step& step, const Value& self, Name wanted) const override {
    const auto& method = self.as<Method>();
    if (wanted == "__self__") return method.self;
    if (wanted == "__func__") return method.callee;
    return behaviour_of(method.callee).field(step, method.callee, wanted);
  }
};

/// The behaviour of all members, whose types are in classes/named_types.cpp.
class MemberType final : public Type {
 public:
  constexpr MemberType() : Type("member") {}

  std::optional<Bool> equals(Step& /*step*/, const Value& self, const Value& other) const override {
    return other.is(Kind::kMember) && self.as<Member>().owner == other.as<Member>().owner &&
           self.as<Member>().name == other.as<Member>().name;
  }

  Value field(Step& /*step*/, const Value& self, Name wanted) const override {
    return field_of_built_in(self.as<Member>().owner, self.as<Member>().name, wanted);
  }
};

}  // namespace

const Type& native_type() {
  static constexpr NativeType kType;
  return kType;
}

const Type& method_type() {
  static constexpr MethodType kType;
  return kType;
}

const Type& member_type() {
  static constexpr MemberType kType;
  return kType;
}

}  // namespace everypath
