#include "native/datetime/datetime.h"

#include <array>
#include <cstddef>

#include "model/sequence.h"

namespace everypath {
namespace {

constexpr int kMonths = 12;
constexpr int kDaysInYear = 365;
constexpr int kDaysIn4Years = 4 * kDaysInYear + 1;
constexpr int kDaysIn100Years = 25 * kDaysIn4Years - 1;
constexpr int kDaysIn400Years = 4 * kDaysIn100Years + 1;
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

/// It counts years from March on, so that the leap day is the last of its year.
std::array<Int, 3> date_from(const Int& ordinal) {
  constexpr int kMarchToDecember = kDaysInYear - kDaysBeforeMonth[2];
  constexpr int kDaysIn5Months = 153;  // from March on, the lengths of the months repeat
  const Int days = ordinal - 1 + kMarchToDecember;
  const Int century = floor_div(4 * days + 3, kDaysIn400Years);
  const Int day_of_century = floor_div(floor_mod(4 * days + 3, kDaysIn400Years), 4);
  const Int year = 100 * century + floor_div(4 * day_of_century + 3, kDaysIn4Years);
  const Int day_of_year = floor_div(floor_mod(4 * day_of_century + 3, kDaysIn4Years), 4);
  const Int month = floor_div(5 * day_of_year + 2, kDaysIn5Months) + 3;
  const Int day = floor_div(floor_mod(5 * day_of_year + 2, kDaysIn5Months), 5) + 1;
  const Bool is_next_year = month > kMonths;
  return {year + to_int(is_next_year), select(is_next_year, month - kMonths, month), day};
}

Value days_in_month(Step& /*step*/, Arguments arguments) {
  return month_length(arguments[0].as_int(), arguments[1].as_int());
}

Value ordinal_of_date(Step& /*step*/, Arguments arguments) {
  return ordinal_from(arguments[0].as_int(), arguments[1].as_int(), arguments[2].as_int());
}

Value date_of_ordinal(Step& step, Arguments arguments) {
  const auto [year, month, day] = date_from(step.settle(arguments[0].as_int()));
  return make_tuple({year, month, day});
}

constexpr std::array kDatetimeIntrinsics{
    Native{"days_in_month", days_in_month, 2, 2},
    Native{"ordinal_of_date", ordinal_of_date, 3, 3},
    Native{"date_of_ordinal", date_of_ordinal, 1, 1},
};

}  // namespace

Natives datetime_intrinsics() { return kDatetimeIntrinsics; }

}  // namespace everypath
