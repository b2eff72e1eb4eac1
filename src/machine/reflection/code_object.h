#pragma once

#include "machine/routine.h"
#include "model/objects.h"
#include "model/step.h"
#include "model/type.h"

namespace everypath {

/// What `function.__code__` and `compile` give.
class CodeObject final : public Internal {
 public:
  CodeObject(const Routine& code, Attributes changed)
      : routine(&code), replaced(std::move(changed)) {}

  [[nodiscard]] const Type& type() const override;
  [[nodiscard]] bool is_same_as(const Internal& other) const override;
  void for_each_value(ValueVisitor visit) const override { replaced.for_each_value(visit); }

  const Routine* routine;
  Attributes replaced;  // the fields that `replace` has changed, none of which changes how it runs
};

Value code_object(const Routine& routine, Attributes replaced = {});
/// Raises unless it is one.
const CodeObject& as_code_object(Step& step, const Value& value);

Natives code_intrinsics();

}  // namespace everypath
