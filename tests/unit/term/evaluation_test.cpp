#include <gtest/gtest.h>

#include "term/inspect.h"
#include "term/random_terms.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

class FoldingProperty : public testing::TestWithParam<Fragment> {
 protected:
  static constexpr unsigned kSeeds = 400;

  TermStore store_;
  Inputs inputs_ = Inputs::symbolic(store_);
  std::mt19937 random_{1};
};

TEST_P(FoldingProperty, AConditionHasTheValueOfItsExpression) {
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const Bool term = RandomTerms(store_, inputs_, GetParam(), seed).condition(3);
    for (int trial = 0; trial < 3; ++trial) {
      const Model model = inputs_.random_model(random_);
      const Bool expected =
          RandomTerms(store_, inputs_.under(model), GetParam(), seed).condition(3);
      ASSERT_TRUE(same(model.evaluate(term), expected)) << seed << ": " << debug_string(term);
    }
  }
}

TEST_P(FoldingProperty, AnIntegerHasTheValueOfItsExpressionWithinItsRange) {
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const Int term = RandomTerms(store_, inputs_, GetParam(), seed).integer(3);
    for (int trial = 0; trial < 3; ++trial) {
      const Model model = inputs_.random_model(random_);
      const Int expected = RandomTerms(store_, inputs_.under(model), GetParam(), seed).integer(3);
      ASSERT_TRUE(same(model.evaluate(term), expected)) << seed << ": " << debug_string(term);
      ASSERT_EQ(intersection(range_of(expected), range_of(term)), range_of(expected)) << seed;
    }
  }
}

TEST_P(FoldingProperty, SubstitutionAgreesWithAssignment) {
  for (unsigned seed = 0; seed < kSeeds / 2; ++seed) {
    RandomTerms terms(store_, inputs_, GetParam(), seed);
    const Int term = terms.integer(3);
    const Int replacement = terms.integer(2);
    Model model = inputs_.random_model(random_);
    const Term substituted = model.evaluate(substitute(term, inputs_.integers[0], replacement));
    model.assign(inputs_.integers[0], model.evaluate(replacement));
    ASSERT_TRUE(same(substituted, model.evaluate(term))) << seed << ": " << debug_string(term);
  }
}

INSTANTIATE_TEST_SUITE_P(Fragments, FoldingProperty,
                         testing::Values(Fragment::kLinear, Fragment::kNonlinear, Fragment::kBits,
                                         Fragment::kBinders, Fragment::kFloats));

TEST(Model, UnassignedUnknownsAreNearestToZero) {
  TermStore store;
  EXPECT_EQ(Model().evaluate(Int(store.symbol({.name = "a", .lower = 3})())).small(), 3);
  EXPECT_EQ(Model().evaluate(Int(store.symbol({.name = "b", .upper = -2})())).small(), -2);
  EXPECT_EQ(Model().evaluate(Int(store.symbol({.name = "f", .arity = 1})(7))).small(), 0);
}

TEST(Model, ACopyDoesNotSeeLaterAssignments) {
  TermStore store;
  const Int x(store.symbol({.name = "x"})());
  Model model;
  model.assign(x, Int(1));
  const Model copy = model;
  model.assign(x, Int(2));
  EXPECT_EQ(copy.evaluate(x).small(), 1);
  EXPECT_EQ(model.evaluate(x).small(), 2);
}

TEST(Model, GivesUpOnAHugeRangeAndAHugeNumber) {
  TermStore store;
  const Int n(store.symbol({.name = "n"})());
  const Int k = store.bound_variable(0);
  Model model;
  model.assign(n, Int(1'000'000'000'000));
  EXPECT_FALSE(model.evaluate(for_all(k, 0, n, k >= 0)).is_constant());
  EXPECT_TRUE(model.evaluate(for_all(k, 0, n, k != 5)).is_false());
  Int power = n;
  for (int round = 0; round < 100; ++round) power = power * power;
  EXPECT_FALSE(model.evaluate(power).is_constant());
}

TEST(Model, SeesEarlyWhetherItCanFinishARange) {
  TermStore store;
  const Int k = store.bound_variable(0);
  const Int n(store.symbol({.name = "n"})());
  const Bool avoids = for_all(k, 0, n, k != 10'000);
  Model model;
  model.assign(n, Int(10'001));
  EXPECT_TRUE(model.evaluate(avoids).is_false());
  model.assign(n, Int(1'000'000));
  EXPECT_FALSE(model.evaluate(avoids).is_constant());
}

TEST(DeepTerm, IsTraversedAndFreedWithoutRecursion) {
  constexpr int kDepth = 200'000;
  TermStore store;
  const Int x(store.symbol({.name = "x"})());
  const Symbol next = store.symbol({.name = "next", .arity = 1});
  Int term = x;
  for (int level = 0; level < kDepth; ++level) term = Int(next(term));
  EXPECT_EQ(size_of(term), kDepth + 1);
  EXPECT_EQ(Model().evaluate(term).small(), 0);
  EXPECT_EQ(symbols_in(substitute(term, x, Int(1))).size(), 1);
  EXPECT_LT(debug_string(term).size(), 10'000);
  term = 0;
  EXPECT_EQ(store.size(), 1);
}

}  // namespace
}  // namespace everypath
