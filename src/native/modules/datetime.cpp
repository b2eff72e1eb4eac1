#include <array>
#include <cstddef>

#include "model/sequences/sequence.h"
#include "native/modules/modules.h"

namespace everypath {
namespace {

constexpr int kMonths = 12;
constexpr int kDaysInYear = 365;
constexpr int kDaysIn400Years = 400 * kDaysInYear + 97;
/// In a common year.
constexpr std::array<int, kMonths + 1> kDaysBeforeMonth{0,   31,  59,  90,  120, 151, 181,
                                                        212, 243, 273, 304, 334, 365};

Bool is_leap(const Int& year) {
  return floor_mod(year, 4) == 0 && (floor_mod(year, 100) != 0 || floor_mod(year, 400) == 0);
}

/// `of_month(m)` for a month that is known to be from 1 to 12.
Int by_month(const Int& month, FunctionRef<Int(std::size_t)> of_month) {
  Int result = of_month(kMonths);
  for (std::size_t each = kMonths - 1; each > 0; --each) {
    result = select(month == each, of_month(each), result);
  }
  return result;
}

Int month_length(const Int& year, const Int& month) {
  const Bool is_short = month == 4 || month == 6 || month == 9 || month == 11;
  return select(month == 2, select(is_leap(year), Int(29), 28), select(is_short, Int(30), 31));
}

Int days_before_year(const Int& year) {
  const Int past = year - 1;
  return past * kDaysInYear + floor_div(past, 4) - floor_div(past, 100) + floor_div(past, 400);
}

Int ordinal_from(const Int& year, const Int& month, const Int& day) {
  const Int before = by_month(month, [](std::size_t each) { return kDaysBeforeMonth[each - 1]; });
  return days_before_year(year) + before + to_int(month > 2 && is_leap(year)) + day;
}

Int year_length(const Int& year) { return kDaysInYear + to_int(is_leap(year)); }

/// Whether the day lies in `year`, or in the one before or after.
Bool is_near(const Int& ordinal, const Int& year) {
  const Int offset = ordinal - days_before_year(year);
  return -kDaysInYear < offset && offset <= 2 * kDaysInYear;
}

/// Counting from a year that `is_near` takes no division, which solvers are slow to see through.
std::array<Int, 3> date_from(const Int& ordinal, const Int& near) {
  const Int offset = ordinal - days_before_year(near);
  const Bool is_before = offset <= 0;
  const Bool is_after = offset > year_length(near);
  const auto by_year = [&](const Int& before, const Int& within, const Int& after) {
    return select(is_before, before, select(is_after, after, within));
  };
  const Int day_of_year =
      by_year(offset + year_length(near - 1), offset, offset - year_length(near));
  const Int leap_day =
      by_year(year_length(near - 1), year_length(near), year_length(near + 1)) - kDaysInYear;
  Int month = 1;
  Int day = day_of_year;
  for (std::size_t each = 2; each <= kMonths; ++each) {
    const Int start = kDaysBeforeMonth[each - 1] + (each > 2 ? leap_day : 0);
    month = select(day_of_year > start, Int(each), month);
    day = select(day_of_year > start, day_of_year - start, day);
  }
  return {near + by_year(-1, 0, 1), month, day};
}

Value days_in_month(Step& /*step*/, Arguments arguments) {
  return month_length(arguments[0].as_int(), arguments[1].as_int());
}

Value ordinal_of_date(Step& /*step*/, Arguments arguments) {
  return ordinal_from(arguments[0].as_int(), arguments[1].as_int(), arguments[2].as_int());
}

Value date_of_ordinal(Step& step, Arguments arguments) {
  const Int ordinal = step.settle(arguments[0].as_int());
  const Value hint = arguments.optional(1);
  const bool has_hint = hint.is_integral() && step.decide(is_near(ordinal, hint.as_int()));
  const Int near = has_hint ? hint.as_int() : floor_div(400 * ordinal, kDaysIn400Years) + 1;
  const auto [year, month, day] = date_from(ordinal, near);
  if (!ordinal.is_constant()) {
    // All this follows from the formulas, but a solver would be slow to find it.
    step.define(is_near(ordinal, near) && day >= 1 && day <= month_length(year, month) &&
                ordinal_from(year, month, day) == ordinal);
  }
  return make_tuple({year, month, day});
}

constexpr std::array kDatetimeIntrinsics{
    Native{"days_in_month", days_in_month, 2, 2},
    Native{"ordinal_of_date", ordinal_of_date, 3, 3},
    Native{"date_of_ordinal", date_of_ordinal, 1, 2},
};

}  // namespace

Natives datetime_intrinsics() { return kDatetimeIntrinsics; }

}  // namespace everypath
