// Generators, coroutines and asynchronous generators. Their methods are in the prelude.

#include "model/objects.h"
#include "model/operations.h"
#include "model/type.h"

namespace everypath {
namespace {

class ResumableType : public Type {
 public:
  using Type::Type;

  Value construct(Step& step, Arguments /*arguments*/) const override {
    step.raise(Error::kTypeError, "cannot create '{}' instances", name());
  }

  Value field(Step& step, const Value& self, Name name) const override {
    const auto& generator = step.read<Generator>(self);
    if (const Value* stored = generator.fields.find(name)) return *stored;
    if (name == "__name__" || name == "__qualname__")
      return function_type().field(step, generator.function, name);
    if (name == "gi_running" || name == "cr_running")
      return Bool(generator.phase == Generator::Phase::kRunning);
    if (name == "gi_suspended" || name == "cr_suspended")
      return Bool(generator.phase == Generator::Phase::kSuspended);
    if (name == "ag_running") return Bool(false);
    return name == "cr_origin" ? Value::none() : Value();
  }

  Value set_field(Step& step, const Value& self, Name name, const Value& value) const override {
    if (name != "__name__" && name != "__qualname__") return Value::declined();
    if (!value.is_bound() || !payload_of(step, value).is(Kind::kStr))
      step.raise(Error::kTypeError, "{} must be set to a string object", name.text());
    step.edit<Generator>(self).fields.set(name, value);
    return Value::none();
  }

 protected:
  ~ResumableType() = default;
};

class GeneratorType final : public ResumableType {
 public:
  constexpr GeneratorType() : ResumableType("generator") {}

  Value iterate(Step& /*step*/, const Value& self) const override { return self; }

  Value next(Step& step, const Value& self) const override {
    return step.resume(self, Value::none(), false, {});
  }
};

class AwaitingType final : public ResumableType {
 public:
  using ResumableType::ResumableType;
};

}  // namespace

const Type& generator_type() {
  static constexpr GeneratorType kType;
  return kType;
}

const Type& coroutine_type() {
  static constexpr AwaitingType kType("coroutine");
  return kType;
}

const Type& async_generator_type() {
  static constexpr AwaitingType kType("async_generator");
  return kType;
}

}  // namespace everypath
