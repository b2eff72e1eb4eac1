// The intrinsics by which the prelude speaks about the path that it runs on.

#include <array>
#include <string>

#include "model/builtins.h"
#include "model/memory/library_state.h"
#include "model/objects.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/symbolic_type.h"
#include "support/utf8.h"

namespace everypath {
namespace {

std::string wording(const Value& text) {
  return encode_utf8(constant_text(text).value_or(U"this operation is not modelled"));
}

Bool as_condition(Step& step, const Value& value) {
  if (!value.is(Kind::kBool)) step.unsupported("a condition that is no bool is not modelled here");
  return value.as_bool();
}

Value end_unsupported(Step& step, Arguments arguments) {
  step.unsupported("{}", wording(arguments[0]));
}

Value assume_condition(Step& step, Arguments arguments) {
  step.assume(as_condition(step, arguments[0]));
  return Value::none();
}

Value choose_value(Step& step, Arguments arguments) {
  const SymbolicTypeRef type = type_of_builtin_annotation(step, arguments[0]);
  if (!type) step.unsupported("a random value of this type is not modelled");
  return step.choose(type, "chance", arguments[1]);
}

Value concrete_number(Step& step, Arguments arguments) {
  return step.enumerate(as_index(step, arguments[0]));
}

Value select_either(Step& step, Arguments arguments) {
  const Bool condition = as_condition(step, arguments[0]);
  if (std::optional<Value> merged = select_value(condition, arguments[1], arguments[2])) {
    return *merged;
  }
  return arguments[step.decide(condition) ? 1 : 2];
}

Value mark_under_approximation(Step& step, Arguments arguments) {
  step.approximate(Approximation::kUnder, wording(arguments[0]));
  return Value::none();
}

Value mark_over_approximation(Step& step, Arguments arguments) {
  step.approximate(Approximation::kOver, wording(arguments[0]));
  return Value::none();
}

Value recall_on_path(Step& step, Arguments arguments) {
  return recall(step, wording(arguments[0]));
}

Value remember_on_path(Step& step, Arguments arguments) {
  remember(step, wording(arguments[0]), arguments[1]);
  return Value::none();
}

Value end_of_iteration(Step& /*step*/, Arguments /*arguments*/) { return {}; }

Value violate_contract(Step& step, Arguments arguments) {
  const std::string kind = wording(arguments[0]);
  step.break_contract(kind == "precondition"    ? Obligation::kPrecondition
                      : kind == "postcondition" ? Obligation::kPostcondition
                                                : Obligation::kInvariant,
                      wording(arguments[1]));
  return {};
}

Value is_running_on(Step& step, Arguments arguments) {
  return Bool(step.is_running(*step.read<Function>(arguments[0]).routine, arguments[1]));
}

Value version_of_python(Step& step, Arguments /*arguments*/) {
  const PythonVersion python = step.python();
  return make_tuple({Int(python.major), Int(python.minor), Int(python.micro)});
}

constexpr std::array kPathIntrinsics{
    Native{"unsupported", end_unsupported, 1, 1},
    Native{"assume", assume_condition, 1, 1},
    Native{"choose", choose_value, 2, 2},
    Native{"concrete", concrete_number, 1, 1},
    Native{"select", select_either, 3, 3},
    Native{"under_approximate", mark_under_approximation, 1, 1},
    Native{"over_approximate", mark_over_approximation, 1, 1},
    Native{"recall", recall_on_path, 1, 1},
    Native{"remember", remember_on_path, 2, 2},
    Native{"exhausted", end_of_iteration, 0, 0},
    Native{"violate", violate_contract, 2, 2},
    Native{"is_running", is_running_on, 2, 2},
    Native{"python_version", version_of_python, 0, 0},
};

}  // namespace

Natives path_intrinsics() { return kPathIntrinsics; }

}  // namespace everypath
