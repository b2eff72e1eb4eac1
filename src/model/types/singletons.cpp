// The types of None, Ellipsis and NotImplemented.

#include "model/step.h"
#include "model/type.h"
#include "support/python_rules.h"

namespace everypath {
namespace {

class SingletonType final : public Type {
 public:
  constexpr SingletonType(std::string_view name, Kind kind) : Type(name), kind_(kind) {}

  Value construct(Step& step, Arguments arguments) const override {
    if (!arguments.empty()) step.raise(Error::kTypeError, "{} takes no arguments", name());
    return {kind_, Ref{0}};
  }

  Value truth(Step& step, const Value& self) const override {
    if (kind_ == Kind::kNotImplemented && step.python().has(rules::kNotImplementedHasNoTruth))
      step.raise(Error::kTypeError, "NotImplemented should not be used in a boolean context");
    return Bool(!self.is_none());
  }

  std::optional<Bool> equals(Step& /*step*/, const Value& /*self*/,
                             const Value& other) const override {
    return other.is(kind_);
  }

 private:
  Kind kind_;
};

}  // namespace

const Type& none_type() {
  static constexpr SingletonType kType("NoneType", Kind::kNone);
  return kType;
}

const Type& ellipsis_type() {
  static constexpr SingletonType kType("ellipsis", Kind::kEllipsis);
  return kType;
}

const Type& not_implemented_type() {
  static constexpr SingletonType kType("NotImplementedType", Kind::kNotImplemented);
  return kType;
}

}  // namespace everypath
