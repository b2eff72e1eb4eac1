#include "solver/search/sweep.h"

#include <gtest/gtest.h>

#include <vector>

#include "solver/search/survey.h"
#include "term/random_terms.h"

namespace everypath {
namespace {

constexpr Interval kWindow = {-25, 40};

/// The solution nearest to zero, and rather the positive one.
std::optional<std::int64_t> nearest_solution(const Bool& condition, const Int& unknown) {
  for (std::int64_t distance = 0; distance <= *kWindow.upper; ++distance) {
    for (const std::int64_t value : {distance, -distance}) {
      if (kWindow.contains(value) && Model({{unknown, Int(value)}}).satisfies(condition))
        return value;
    }
  }
  return std::nullopt;
}

TEST(Sweep, LeapsOverNoSolution) {
  TermStore store;
  Inputs inputs = Inputs::symbolic(store);
  const Int x = inputs.integers[0];
  inputs.integers = {x};
  inputs.flag = floor_mod(x, 3) == 1;
  int compared = 0;
  for (unsigned seed = 0; seed < 1200; ++seed) {
    RandomTerms terms(store, inputs, seed % 2 == 0 ? Fragment::kBits : Fragment::kNonlinear, seed);
    const std::vector facts = {terms.condition(2), terms.condition(1), terms.condition(1)};
    if (!std::ranges::equal(applications_in(facts), std::vector{x}, TermSame())) continue;
    const std::optional<std::int64_t> expected = nearest_solution(conjunction(facts), x);
    const Answer answer = sweep(facts, x, kWindow, 100);
    ASSERT_EQ(answer.status, expected ? Satisfiability::kSat : Satisfiability::kUnsat) << seed;
    if (answer.model) {
      ASSERT_TRUE(answer.model->satisfies(conjunction(facts))) << seed;
    }
    ++compared;
  }
  EXPECT_GT(compared, 100);
}

}  // namespace
}  // namespace everypath
