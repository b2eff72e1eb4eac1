// `property`, `classmethod`, `staticmethod` and `super`. Their values are instances that keep
// their parts as attributes, and attribute access knows what to do with them.

#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "model/classes/construction.h"
#include "model/classes/hierarchy.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/type.h"

namespace everypath {
namespace {

class DescriptorType : public Type {
 public:
  using Type::Type;

  Value field(Step& step, const Value& self, Name name) const override {
    const Value* part = step.read<Instance>(self).attributes.find(name);
    return part ? *part : Value();
  }

 protected:
  ~DescriptorType() = default;
};

constexpr std::array<Name, 3> kAccessors{"fget", "fset", "fdel"};
constexpr Name kGivenDocstring = "__everypath_doc__";

template <std::size_t kWhich>
Value with_accessor(Step& step, Arguments arguments) {
  const auto& original = step.read<Instance>(arguments[0]);
  std::vector<Value> parts;
  for (const Name accessor : kAccessors) parts.push_back(*original.attributes.find(accessor));
  if (!arguments[1].is_none()) parts[kWhich] = arguments[1];
  const Value* docstring = original.attributes.find(kGivenDocstring);
  parts.push_back(docstring ? *docstring : Value::none());
  return step.call(original.type, parts);
}

constexpr std::array kPropertyMethods{
    Native{"getter", with_accessor<0>, 2, 2},
    Native{"setter", with_accessor<1>, 2, 2},
    Native{"deleter", with_accessor<2>, 2, 2},
};

class PropertyType final : public DescriptorType {
 public:
  constexpr PropertyType() : DescriptorType("property") {}

  [[nodiscard]] Natives methods() const override { return kPropertyMethods; }

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.size() > kAccessors.size() + 1) return Value::declined();
    Attributes parts;
    for (std::size_t at = 0; at < kAccessors.size(); ++at) {
      parts.set(kAccessors[at], at < arguments.size() ? arguments[at] : Value::none());
    }
    if (arguments.size() > kAccessors.size()) parts.set(kGivenDocstring, arguments.back());
    return make_instance(step, Value(*this), std::move(parts));
  }
};

class MethodDecoratorType final : public DescriptorType {
 public:
  using DescriptorType::DescriptorType;

  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.size() != 1) {
      step.raise(Error::kTypeError, "{} expected 1 argument, got {}", name(), arguments.size());
    }
    Attributes parts;
    parts.set("__func__", arguments[0]);
    parts.set("__wrapped__", arguments[0]);
    if (arguments[0].is(Kind::kFunction)) {
      for (const Name copied :
           {Name("__module__"), Name("__name__"), Name("__qualname__"), Name("__doc__")}) {
        parts.set(copied, function_type().field(step, arguments[0], copied));
      }
    }
    return make_instance(step, Value(*this), std::move(parts));
  }
};

class SuperType final : public DescriptorType {
 public:
  constexpr SuperType() : DescriptorType("super") {}

  /// Lowering supplies the arguments of a plain `super()`.
  Value construct(Step& step, Arguments arguments) const override {
    if (arguments.size() != 2) step.unsupported("this form of super() is not modelled");
    const Value& start = arguments[0];
    const Value& self = arguments[1];
    if (!is_type(start)) {
      step.raise(Error::kTypeError, "super() argument 1 must be a type, not {}",
                 type_name(step, start));
    }
    const Value searched =
        is_type(self) && is_subclass(step, self, start) ? self : class_of(step, self);
    if (!is_subclass(step, searched, start)) {
      if (self.is_none() || find_override(step, searched, "__class__").is_bound() ||
          find_override(step, searched, "__getattribute__").is_bound())
        step.unsupported("this form of super() is not modelled");
      step.raise(Error::kTypeError, "super(type, obj): obj must be an instance or subtype of type");
    }
    Attributes parts;
    parts.set("__thisclass__", start);
    parts.set("__self__", self);
    parts.set("__self_class__", searched);
    return make_instance(step, Value(*this), std::move(parts));
  }
};

}  // namespace

const Type& property_type() {
  static constexpr PropertyType kType;
  return kType;
}

const Type& classmethod_type() {
  static constexpr MethodDecoratorType kType("classmethod");
  return kType;
}

const Type& staticmethod_type() {
  static constexpr MethodDecoratorType kType("staticmethod");
  return kType;
}

const Type& super_type() {
  static constexpr SuperType kType;
  return kType;
}

}  // namespace everypath
