#include "machine/formulas/predicates.h"

#include <array>
#include <vector>

#include "machine/formulas/summary.h"
#include "machine/intrinsics.h"
#include "model/objects.h"

namespace everypath {
namespace {

bool may_be_predicate(Machine& machine, const Value& callee) {
  if (!callee.is(Kind::kFunction)) return false;
  const Routine& routine = *machine.read<Function>(callee).routine;
  return routine.is_project() && routine.code->kind == ir::Code::Kind::kFunction &&
         routine.code->loops.empty() && !routine.code->is_summary;
}

/// The bool that `callee(*arguments)` returns, as one formula. It gives None on the paths where
/// the call must be made after all: there it has an effect, raises or returns something else.
Value predicate_formula(Step& step, Arguments arguments) {
  Machine& machine = machine_of(step);
  // The runs inside the summary reuse the place where the arguments lie.
  const std::vector<Value> call(arguments.begin(), arguments.end());
  if (machine.is_concrete() || machine.is_nested() || !may_be_predicate(machine, call[0]))
    return Value::none();
  const Summary summary(machine, [&] { return machine.call(call[0], Values(call).subspan(1)); });
  if (!summary.is_pure() || summary.obstacle()) return Value::none();
  summary.adopt(machine, summary.axioms());
  const Bool gives_bool = summary.where([](const Ending& ending) {
    return Bool(ending.is(Ending::Kind::kReturn) && ending.value.is(Kind::kBool));
  });
  return machine.decide(gives_bool) ? Value(summary.returns(true)) : Value::none();
}

constexpr std::array kPredicateIntrinsics{
    Native{"predicate_formula", predicate_formula, 1, Native::kAnyNumber},
};

}  // namespace

Natives predicate_intrinsics() { return kPredicateIntrinsics; }

}  // namespace everypath
