#include "infer/region.h"

#include <gtest/gtest.h>

#include <utility>
#include <vector>

#include "term/store.h"

namespace everypath {
namespace {

class RegionTest : public testing::Test {
 protected:
  /// The facts about a few points `(x, y)`.
  Bool facts_of(Region region, const std::vector<std::pair<int, int>>& points) {
    for (const auto& [first, second] : points) {
      const Model state({{x, Int(first)}, {y, Int(second)}});
      Evaluator evaluator(state);
      region.include(evaluator);
    }
    return conjunction(region.facts());
  }

  TermStore store;
  Int x{store.symbol({.name = "x"})()};
  Int y{store.symbol({.name = "y"})()};
};

TEST_F(RegionTest, StartsEmpty) { EXPECT_TRUE(same(facts_of({x > 0, {}}, {{0, 0}}), x <= 0)); }

TEST_F(RegionTest, FindsALineAndLosesIt) {
  const Region region(true, {.terms = {x, y}});
  EXPECT_TRUE(same(facts_of(region, {{0, 1}, {2, 4}, {4, 7}}), 2 * y == 3 * x + 2));
  EXPECT_TRUE(facts_of(region, {{0, 1}, {2, 4}, {4, 8}}).is_true());
}

TEST_F(RegionTest, FindsAParabola) {
  const Region region(true, {.terms = {x, y, x * x}});
  EXPECT_TRUE(same(facts_of(region, {{0, 0}, {1, 1}, {2, 3}, {3, 6}}), 2 * y == x * x + x));
}

TEST_F(RegionTest, RaisesABoundToTheNextLimit) {
  const Region region(true, {.bounded = {{x, {0, 10}}}});
  EXPECT_TRUE(same(facts_of(region, {{0, 0}, {3, 0}}), x <= 10));
  EXPECT_TRUE(facts_of(region, {{0, 0}, {11, 0}}).is_true());
}

TEST_F(RegionTest, FindsAPeriod) {
  EXPECT_TRUE(
      same(facts_of({true, {.periodic = {x}}}, {{1, 0}, {13, 0}, {-7, 0}}), floor_mod(x, 4) == 1));
}

}  // namespace
}  // namespace everypath
