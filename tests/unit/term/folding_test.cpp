#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "term/bigint.h"
#include "term/folding/binder.h"
#include "term/inspect.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

testing::AssertionResult are_same(const Term& left, const Term& right) {
  if (same(left, right)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << debug_string(left) << " is not " << debug_string(right);
}

class Folding : public testing::Test {
 protected:
  TermStore store;
  Int x{store.symbol({.name = "x"})()};
  Int y{store.symbol({.name = "y"})()};
  Int length{store.symbol({.name = "length", .lower = 0})()};
  Symbol items = store.symbol({.name = "items", .arity = 1});
  Int k = store.bound_variable(0);
  Int m = store.bound_variable(1);
};

TEST(Constants, OverflowIntoLargeNumbersAndBack) {
  const Int large = Int(Int::kMaxImmediate) + 1;
  EXPECT_FALSE(large.is_immediate());
  EXPECT_EQ(large.small(), Int::kMaxImmediate + 1);
  EXPECT_TRUE((large - 1).is_immediate());
  EXPECT_EQ(to_mpz(large * large), mpz_class(1) << 124);
  EXPECT_EQ(to_mpz(UINT64_MAX), (mpz_class(1) << 64) - 1);
  EXPECT_TRUE(are_same(floor_div(Int::kMinImmediate, -1), large));
}

TEST(Constants, DivideAsInPython) {
  EXPECT_EQ(floor_div(7, -2).small(), -4);
  EXPECT_EQ(floor_mod(7, -2).small(), -1);
  EXPECT_EQ(floor_div(-7, 2).small(), -4);
  EXPECT_EQ(floor_mod(-7, 2).small(), 1);
  EXPECT_EQ(floor_div(7, 0).small(), 0);
  EXPECT_EQ(floor_mod(7, 0).small(), 7);
}

TEST(Constants, ConvertToTheNearestFloat) {
  const mpz_class power = mpz_class(1) << 100;
  const mpz_class half_step = mpz_class(1) << 47;
  EXPECT_EQ(to_float(from_mpz(power + half_step)).known(), 0x1p100);
  EXPECT_EQ(to_float(from_mpz(power + half_step + 1)).known(), 0x1.0000000000001p100);
  EXPECT_EQ(to_float(from_mpz(-(mpz_class(1) << 1024))).known(), -HUGE_VAL);
  EXPECT_EQ(round_to_int(Float(2.5), Rounding::kNearestEven).small(), 2);
  EXPECT_EQ(round_to_int(Float(-2.5), Rounding::kFloor).small(), -3);
}

TEST_F(Folding, EquivalentComparisonsAreOneTerm) {
  EXPECT_TRUE(are_same(x < y, !(y <= x)));
  EXPECT_TRUE(are_same(x < y, x + 1 <= y));
  EXPECT_TRUE(are_same(2 * x <= 4 * y + 1, x <= 2 * y));
  EXPECT_TRUE(are_same(x == y + 1, y == x - 1));
  EXPECT_TRUE(are_same(floor_mod(x, 2) == 1, floor_mod(x, 2) != 0));
  EXPECT_TRUE((2 * x == 2 * y + 1).is_false());
}

TEST_F(Folding, PolynomialsAreExpandedAndDivided) {
  EXPECT_TRUE(are_same((x + 1) * (x - 1), x * x - 1));
  EXPECT_TRUE(are_same(floor_mod(x * y, y), Int(0)));
  EXPECT_TRUE(are_same(floor_mod(x * (y + 1), y + 1), Int(0)));
  EXPECT_TRUE(are_same(floor_div(floor_div(x, 6), 2), floor_div(x, 12)));
  EXPECT_TRUE(are_same(bit_and(x, 255), floor_mod(x, 256)));
  EXPECT_TRUE(are_same(bit_xor(x, -1), -x - 1));
}

TEST_F(Folding, BoundsOfSymbolsDecideComparisons) {
  EXPECT_TRUE((length + 1 > 0).is_true());
  EXPECT_TRUE((abs(x) >= 0).is_true());
  EXPECT_TRUE(are_same(max(0, length), length));
  EXPECT_TRUE(are_same(min(0, -length), -length));
  EXPECT_TRUE((x * x < 0).is_false());
  EXPECT_TRUE((to_int(x < 0) + to_int(y < 0) <= 2).is_true());
}

TEST_F(Folding, AChoiceOfConstantsGivesBackItsCondition) {
  EXPECT_TRUE(are_same(to_int(x < y) == 1, x < y));
  EXPECT_TRUE(are_same(x < 0 || (x >= 0 && y < 0), x < 0 || y < 0));
}

TEST_F(Folding, AConvertedIntegerIsComparedAsAnInteger) {
  constexpr std::int64_t kExact = std::int64_t{1} << 53;
  EXPECT_TRUE(are_same(to_float(x) < Float(2.5), x <= 2));
  EXPECT_TRUE(are_same(to_float(x) <= Float(0x1p53), x <= kExact + 1));
  EXPECT_TRUE(are_same(to_float(x) <= Float(0x1p53 + 2), x <= kExact + 2));
  EXPECT_TRUE(are_same(to_float(x) >= Float(-0x1p53), x >= -kExact - 1));
}

TEST_F(Folding, BindersThatDifferInTheirVariablesAreOneTerm) {
  const auto ascending = [&](const Int& outer, const Int& inner) {
    return for_all(outer, 0, length,
                   for_all(inner, outer, length, Int(items(outer)) <= Int(items(inner))));
  };
  EXPECT_TRUE(are_same(ascending(k, m), ascending(m, k)));
  EXPECT_TRUE(has_quantifier(ascending(k, m)));
}

TEST_F(Folding, SubstitutionCapturesNothing) {
  const Bool bounded = for_all(k, 0, length, Int(items(k)) <= x);
  EXPECT_TRUE(are_same(substitute(bounded, x, k), for_all(m, 0, length, Int(items(m)) <= k)));
  const Int total = sum_over(k, 0, length, Int(items(k)));
  EXPECT_TRUE(
      are_same(substitute(bounded, x, total), for_all(k, 0, length, Int(items(k)) <= total)));
}

TEST_F(Folding, TinyRangesExpand) {
  EXPECT_TRUE(are_same(sum_over(k, x, x + 2, k), 2 * x + 1));
  EXPECT_TRUE(are_same(exists(k, 0, 2, x == k), x == 0 || x == 1));
}

TEST_F(Folding, SymbolsAreInternedWithTheirBounds) {
  EXPECT_TRUE(are_same(store.symbol({.name = "x"})(), x));
  EXPECT_FALSE(same(store.symbol({.name = "x", .lower = 0})(), x));
}

TEST(Store, MayBeOutlivedByItsTerms) {
  Int survivor;
  {
    TermStore store;
    survivor = Int(store.symbol({.name = "x"})()) + 1;
  }
  EXPECT_EQ(debug_string(survivor), "(sum 1 1 x)");
}

}  // namespace
}  // namespace everypath
