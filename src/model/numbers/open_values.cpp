#include "model/numbers/open_values.h"

#include <cstdint>

namespace everypath {
namespace {

constexpr std::uint64_t kWidestNarrowRange = 40;

Term open_value(Step& step, Sort sort, std::string_view operation) {
  step.approximate(Approximation::kOver, fmt::format("the result of {} is left open", operation));
  return step.fresh(sort, operation);
}

}  // namespace

Int open_int(Step& step, std::string_view operation) {
  return Int(open_value(step, Sort::kInt, operation));
}

Float open_float(Step& step, std::string_view operation) {
  return Float(open_value(step, Sort::kFloat, operation));
}

Int pin_if_narrow(Step& step, const Int& number) {
  if (number.is_constant()) return number;
  const Interval range = step.bounds(number);
  if (!range.lower || !range.upper) return number;
  const auto width =
      static_cast<std::uint64_t>(*range.upper) - static_cast<std::uint64_t>(*range.lower);
  if (width == 0) return *range.lower;
  return width <= kWidestNarrowRange ? step.enumerate(number) : number;
}

Int pin_if_small(Step& step, const Int& number, int limit) {
  Int pinned = pin_if_narrow(step, number);
  if (pinned.is_constant() || !step.decide(-limit <= number && number <= limit)) return pinned;
  return step.enumerate(number);
}

}  // namespace everypath
