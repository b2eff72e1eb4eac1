// Functions, natives, bound methods and the members of built-in types.

#include "model/classes/attributes.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequence.h"
#include "model/type.h"

namespace everypath {
namespace {

class CallableType : public Type {
 public:
  using Type::Type;

  Value construct(Step& step, Arguments /*arguments*/) const override {
    step.unsupported("calling the type {} is not modelled", name());
  }

  /// Some functions here, such as `enumerate`, are generic classes in CPython.
  Value get_item(Step& step, const Value& self, const Value& key) const override {
    if (self.is(Kind::kFunction) ? stands_for_built_in(step, self) : self.is(Kind::kNative)) {
      step.unsupported("a subscript on a built-in function is not modelled");
    }
    return Type::get_item(step, self, key);
  }

 protected:
  ~CallableType() = default;
};

class FunctionType final : public CallableType {
 public:
  constexpr FunctionType() : CallableType("function") {}

  Value field(Step& step, const Value& self, Name name) const override {
    const auto& function = step.read<Function>(self);
    if (const Value* own = function.attributes.find(name)) return *own;
    if (name == "__name__") return make_str(function.name);
    if (name == "__qualname__") return make_str(function.qualified_name);
    if (name == "__doc__" && !step.read<Module>(function.module).is_model()) {
      const auto docstring = step.outline(*function.routine).docstring;
      return docstring ? make_str(*docstring) : Value::none();
    }
    if (name == "__module__") return make_str(step.read<Module>(function.module).name);
    return {};
  }
};

class NativeType final : public CallableType {
 public:
  constexpr NativeType() : CallableType("builtin_function_or_method") {}

  Value field(Step& /*step*/, const Value& self, Name name) const override {
    if (name == "__name__") return make_str(self.as_native().name.text());
    return {};
  }
};

class MethodType final : public CallableType {
 public:
  constexpr MethodType() : CallableType("method") {}

  std::optional<Bool> equals(Step& step, const Value& self, const Value& other) const override {
    if (!other.is(Kind::kMethod)) return false;
    const auto& mine = self.as<Method>();
    const auto& theirs = other.as<Method>();
    const std::optional<Bool> same_callee = equal(step, mine.callee, theirs.callee);
    if (!same_callee) return std::nullopt;
    return *same_callee && identical(step, mine.self, theirs.self);
  }

  Value field(Step& step, const Value& self, Name name) const override {
    const auto& method = self.as<Method>();
    if (name == "__self__") return method.self;
    if (name == "__func__") return method.callee;
    return behaviour_of(method.callee).field(step, method.callee, name);
  }
};

class MemberType final : public CallableType {
 public:
  constexpr MemberType() : CallableType("method_descriptor") {}

  std::optional<Bool> equals(Step& /*step*/, const Value& self, const Value& other) const override {
    return other.is(Kind::kMember) && self.as<Member>().owner == other.as<Member>().owner &&
           self.as<Member>().name == other.as<Member>().name;
  }

  Value field(Step& /*step*/, const Value& self, Name name) const override {
    if (name == "__name__") return make_str(self.as<Member>().name.text());
    if (name == "__objclass__") return Value(*self.as<Member>().owner);
    return {};
  }
};

}  // namespace

const Type& function_type() {
  static constexpr FunctionType kType;
  return kType;
}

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
