#include "model/step.h"

#include "model/errors/exceptions.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"
#include "model/symbolic/symbolic_type.h"

namespace everypath {

Term Step::fresh(Sort sort, std::string_view purpose) {
  if (sort == Sort::kBool) return fresh_value(SymbolicType::boolean(), purpose).as_bool();
  if (sort == Sort::kInt) return fresh_value(SymbolicType::integer(), purpose).as_int();
  return fresh_value(SymbolicType::floating(), purpose).as_float();
}

Value Step::hand_over(Name function, std::initializer_list<Value> arguments) {
  return call(prelude_function(function), arguments);
}

void Step::refuse_tainted(const Value& taint) { unsupported("{}", taint.as<Opaque>().reason); }

Int Step::pinned(const Int& number) {
  const std::optional<std::int64_t> only = bounds(number).point();
  return only ? Int(*only) : number;
}

void Step::raise_with_message(Error error, std::string_view message) {
  raise(make_exception(*this, exception_type(error), {make_str(message)}));
}

}  // namespace everypath
