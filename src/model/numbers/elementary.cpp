#include "model/numbers/elementary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

#include "model/numbers/floats.h"
#include "model/numbers/open_values.h"

namespace everypath {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();
constexpr double kLargest = std::numeric_limits<double>::max();
constexpr double kAboveZero = std::numeric_limits<double>::denorm_min();
constexpr double kBelowOne = 1 - std::numeric_limits<double>::epsilon() / 2;
constexpr double kPi = std::numbers::pi;

/// Both ends are included.
struct FloatRange {
  double lowest = -kEndless;
  double highest = kEndless;

  [[nodiscard]] Bool excludes(const Float& number) const {
    return (lowest > -kEndless && number < Float(lowest)) ||
           (highest < kEndless && number > Float(highest));
  }
};

struct Elementary {
  std::string_view name;
  double (*compute)(double);
  FloatRange domain;
  FloatRange range;
  /// For a function that never falls: an argument at which its value is exact.
  std::optional<double> rises_through;
};

constexpr FloatRange kFinite{-kLargest, kLargest};
constexpr FloatRange kUnit{-1, 1};
constexpr FloatRange kPositive{kAboveZero, kEndless};
constexpr FloatRange kNonNegative{0, kEndless};

constexpr std::array kElementaryFunctions{
    Elementary{"acos", ::acos, kUnit, {0, kPi}, {}},
    Elementary{"acosh", ::acosh, {1, kEndless}, kNonNegative, 1},
    Elementary{"asin", ::asin, kUnit, {-kPi / 2, kPi / 2}, 0},
    Elementary{"asinh", ::asinh, {}, {}, 0},
    Elementary{"atan", ::atan, {}, {-kPi / 2, kPi / 2}, 0},
    Elementary{"atanh", ::atanh, {-kBelowOne, kBelowOne}, kFinite, 0},
    Elementary{"cbrt", ::cbrt, {}, {}, 0},
    Elementary{"cos", ::cos, kFinite, kUnit, {}},
    Elementary{"cosh", ::cosh, {}, {1, kEndless}, {}},
    Elementary{"erf", ::erf, {}, kUnit, 0},
    Elementary{"erfc", ::erfc, {}, {0, 2}, {}},
    Elementary{"exp", ::exp, {}, kNonNegative, 0},
    Elementary{"exp2", ::exp2, {}, kNonNegative, 0},
    Elementary{"expm1", ::expm1, {}, {-1, kEndless}, 0},
    Elementary{"log", ::log, kPositive, {}, 1},
    Elementary{"log10", ::log10, kPositive, {}, 1},
    Elementary{"log1p", ::log1p, {-kBelowOne, kEndless}, {}, 0},
    Elementary{"log2", ::log2, kPositive, {}, 1},
    Elementary{"sin", ::sin, kFinite, kUnit, {}},
    Elementary{"sinh", ::sinh, {}, {}, 0},
    Elementary{"sqrt", ::sqrt, kNonNegative, kNonNegative, 1},
    Elementary{"tan", ::tan, kFinite, kFinite, {}},
    Elementary{"tanh", ::tanh, {}, kUnit, 0},
};

/// Whether a finite argument in the domain gives an infinity.
Bool elementary_overflows(const Elementary& function, const Float& number) {
  if (const auto constant = number.known()) return std::isinf(function.compute(*constant));
  const auto overflows_toward = [&](double sign) -> Bool {
    if (!std::isinf(function.compute(sign * kLargest))) return false;
    const Float limit(sign * least_double_where([&](double size) {
                        return std::isinf(function.compute(sign * size));
                      }));
    return sign > 0 ? number >= limit : number <= limit;
  };
  return overflows_toward(1) || overflows_toward(-1);
}

Float open_elementary(Step& step, const Elementary& function, const Float& number) {
  const Float result = open_float(step, fmt::format("math.{}()", function.name));
  step.define(iff(is_nan(result), is_nan(number)) && !function.range.excludes(result) &&
              implies(is_finite(number), is_finite(result)));
  if (function.rises_through) {
    const Float at(*function.rises_through);
    const Float value(function.compute(*function.rises_through));
    step.define(implies(number >= at, result >= value) && implies(number <= at, result <= value));
    // The logarithms are zero nowhere else, which matters to whoever divides by one.
    if (*function.rises_through == 1) step.define(implies(result == value, number == at));
  }
  return result;
}

}  // namespace

Float elementary_function(Step& step, std::string_view name, const Float& number) {
  const auto* function = std::ranges::find(kElementaryFunctions, name, &Elementary::name);
  if (function == kElementaryFunctions.end()) step.unsupported("math.{}() is not modelled", name);
  if (step.decide(function->domain.excludes(number))) {
    step.raise(Error::kValueError, "math domain error");
  }
  if (step.decide(is_finite(number) && elementary_overflows(*function, number))) {
    step.raise(Error::kOverflowError, "math range error");
  }
  if (const auto constant = number.known()) return Float(function->compute(*constant));
  return name == "sqrt" ? sqrt(number) : open_elementary(step, *function, number);
}

}  // namespace everypath
