#include "solver/lemmas.h"

#include <array>

#include "solver/fixture.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

using Lemmas = SolverTest;

TEST_F(Lemmas, OnBitOperatorsHoldForAllSmallOperands) {
  const Bool lemma = bit_lemma(bit_and(x, y));
  for (int left = -9; left <= 9; ++left) {
    for (int right = -9; right <= 9; ++right) {
      ASSERT_TRUE(Model({{x, Int(left)}, {y, Int(right)}}).satisfies(lemma))
          << left << " " << right;
    }
  }
}

TEST_F(Lemmas, OnJointValuesHoldForEveryKeyAndRuleSomethingOut) {
  static constexpr std::array<TableRange, 2> kRows = {
      {{198, 207, -198, true}, {300, 309, -300, true}}};
  static constexpr std::array<TableRange, 2> kWiderRows = {{{190, 210, 1}, {300, 320, 1}}};
  static constexpr Table kDigitValue{"digit value", kRows, -1};
  static constexpr Table kIsDigit{"is digit", kWiderRows};
  const std::array lookups = {lookup(kDigitValue, x), lookup(kIsDigit, x)};
  const Bool lemma = joint_values_lemma(lookups);
  for (int key = -10; key < 400; ++key) ASSERT_TRUE(Model({{x, Int(key)}}).satisfies(lemma)) << key;

  const TermMap<Term> opaque = {{lookups[0], y}, {lookups[1], z}};
  EXPECT_TRUE(proves({Bool(substitute(lemma, opaque)), y >= 0}, z != 0));
}

}  // namespace
}  // namespace everypath
