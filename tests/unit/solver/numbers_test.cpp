// Products, bit operators, tables and floats.

#include <array>

#include "solver/fixture.h"
#include "term/random_terms.h"

namespace everypath {
namespace {

using Numbers = WithAndWithoutDeciders;
INSTANTIATE_TEST_SUITE_P(Solvers, Numbers, testing::Bool());

TEST_P(Numbers, ARemainderHasTheSignOfItsDivisor) {
  EXPECT_TRUE(proves({y < 0}, y < floor_mod(x, y) && floor_mod(x, y) <= 0));
  EXPECT_TRUE(proves({y > 0}, 0 <= floor_mod(x, y) && floor_mod(x, y) < y));
  EXPECT_TRUE(proves({}, floor_div(x, y) * y + floor_mod(x, y) == x));
  EXPECT_TRUE(solves({floor_div(x, y) == -4, floor_mod(x, y) == -1, y < -1}));
}

TEST_P(Numbers, TriangularNumbersAreAnInvariant) {
  EXPECT_TRUE(proves({2 * z == (x - 1) * x}, 2 * (z + x) == x * (x + 1)));
  EXPECT_TRUE(proves({2 * (z - y) == x * (x + 1), y <= x + 1, y > x}, 2 * z == (x + 1) * (x + 2)));
  EXPECT_TRUE(proves({2 * z == x * (x + 1), x <= y, x >= y}, 2 * z == y * (y + 1)));
}

TEST_P(Numbers, AProductIsFactored) {
  EXPECT_TRUE(solves({x > 1, y > 1, x * y == 391}));
  EXPECT_TRUE(solves({x > 0, y > x, x * x + y * y == z * z}));
  EXPECT_TRUE(proves({x > 1, y > 1}, x * y != 13));
}

TEST_P(Numbers, BitOperatorsObeyTheirLaws) {
  EXPECT_TRUE(proves({}, bit_and(x, y) + bit_or(x, y) == x + y));
  EXPECT_TRUE(proves({x != y}, bit_xor(x, y) != 0));
  EXPECT_TRUE(proves({x > 0}, bit_and(x, x - 1) < x));
  EXPECT_TRUE(proves({0 <= x, x < 65536, 0 <= y, y < 65536, 0 <= z, z < 65536},
                     bit_and(x, bit_or(y, z)) == bit_or(bit_and(x, y), bit_and(x, z))));
  EXPECT_TRUE(solves({bit_xor(x, y) == 0x5a5a5a5a, bit_and(x, y) == 0x01010101}));
}

TEST_P(Numbers, ATableIsExactBeyondAscii) {
  const Int value = lookup(striped_table(), x);
  EXPECT_TRUE(solves({x > 300, value == 3, y == x + value, floor_mod(y, 7) == 0}));
  EXPECT_TRUE(proves({x > 127, value > 4}, value > x));
}

TEST_P(Numbers, FloatsAreRounded) {
  const Float a(store.symbol({.name = "a", .sort = Sort::kFloat})());
  EXPECT_TRUE(solves({a + Float(1.0) == a, !is_infinite(a)}));
  EXPECT_TRUE(solves({a != a}));
  EXPECT_TRUE(solves({a == Float(0.0), sign_bit(a)}));
  EXPECT_TRUE(solves({round_to_int(a, Rounding::kNearestEven) == -2, a < Float(-2.4)}));
  EXPECT_TRUE(proves({a > Float(1.0)}, -a < Float(0.0)));
}

TEST_P(Numbers, IntegersAreConvertedToFloats) {
  const Int back = round_to_int(to_float(x), Rounding::kTruncate);
  EXPECT_TRUE(solves({0 <= x, x <= (std::int64_t{1} << 53) + 1, back != x}));
  EXPECT_TRUE(solves({to_float(x) + Float(0.5) == Float(-1000.5)}));
  EXPECT_TRUE(proves({-8 <= x, x <= 8}, to_float(x) / Float(2.0) * Float(2.0) == to_float(x)));
  EXPECT_FALSE(proves({}, back == x));
}

TEST_P(Numbers, TheSmallestModelPrefersPositiveValues) {
  const auto model = solver.smallest(path_of({abs(x) > 1000, y<-x, z * 3> x}), std::array{x, y, z});
  ASSERT_TRUE(model);
  EXPECT_TRUE(model->satisfies(x == 1001 && y == -1002 && z == 334));
}

TEST_P(Numbers, WishesAreGrantedInOrder) {
  const auto model = solver.prefer(path_of({x + y == 10}), std::array{x == 3, y == 3, z == y});
  ASSERT_TRUE(model);
  EXPECT_TRUE(model->satisfies(x == 3 && z == 7));
}

TEST_F(SolverTest, TheBudgetStopsZ3) {
  Budget short_budget(0.05, SIZE_MAX, nullptr);
  Solver hurried(store, short_budget);
  const Path path = path_of({x > 0, y > 0, x * x * x + y * y * y == z * z * z});
  const auto ask_until_stopped = [&] {
    for (int least = 0;; ++least) hurried.check(path, z > least, Effort::kProof);
  };
  EXPECT_THROW(ask_until_stopped(), LimitReached);
  EXPECT_EQ(hurried.known(path, x > 0), true);
}

TEST_F(SolverTest, ADeepTermGetsNoWrongAnswer) {
  const Symbol next = store.symbol({.name = "next", .arity = 1});
  Int term = x;
  for (int level = 0; level < 30'000; ++level) term = floor_div(Int(next(term)), 2);
  EXPECT_NE(solver.check(Path(), term + y * y == -5).status, Satisfiability::kUnsat);
}

}  // namespace
}  // namespace everypath
