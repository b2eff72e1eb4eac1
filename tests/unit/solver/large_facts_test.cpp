// Facts that are too large or too many to take apart one by one.

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

#include "solver/fixture.h"

namespace everypath {
namespace {

class LargeFacts : public SolverTest {
 protected:
  /// A decision tree with the leaf `key * 7 % 1000 * 2` for each key from `low` to `high`.
  Int tree(std::int64_t low, std::int64_t high) {
    if (low == high) return low * 7 % 1000 * 2;
    const std::int64_t middle = (low + high) / 2;
    return select(x <= middle, tree(low, middle), tree(middle + 1, high));
  }

  [[nodiscard]] std::uint64_t z3_queries() const { return solver.statistics().z3_queries; }
};

TEST_F(LargeFacts, ATreeIsSearchedForItsLeaves) {
  const Int value = tree(0, 999);
  EXPECT_TRUE(solves({value == 14}));
  EXPECT_TRUE(solves({value > 1990, x > 500}));
  EXPECT_TRUE(proves({}, value != 15));
  EXPECT_TRUE(proves({x > 1}, value != 14));
  EXPECT_EQ(z3_queries(), 0);
}

TEST_F(LargeFacts, ALeafBeyondTheFirstFewIsNotRuledOut) {
  EXPECT_TRUE(solves({tree(0, 999) > 100, floor_mod(x, 500) == 499}));
}

TEST_F(LargeFacts, ARowOfMergedBranchesIsBisected) {
  Int hits;
  for (int key = 0; key < 300; ++key) hits = hits + to_int(x == 3 * key);
  EXPECT_TRUE(proves({}, hits <= 1));
  EXPECT_TRUE(solves({hits + to_int(x > 890) > 1}));
  EXPECT_EQ(z3_queries(), 0);
}

TEST_F(LargeFacts, BisectionAgreesWithTryingEachValue) {
  std::mt19937 random(1);
  const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
  for (int round = 0; round < 12; ++round) {
    Int total;
    for (int count = 0; count < 120; ++count) {
      const Int& unknown = below(4) == 0 ? y : x;
      const int limit = below(100) - 50;
      total =
          total + select(below(2) == 0 ? unknown == limit : unknown <= limit, Int(below(9) - 4), 0);
    }
    const Bool goal = total == below(40) - 20;
    bool can_hold = false;
    for (int value = -51; value <= 50; ++value)
      can_hold = can_hold || Model({{x, Int(value)}, {y, Int(round)}}).satisfies(goal);
    EXPECT_TRUE(can_hold ? solves({y == round, goal}) : proves({y == round}, !goal)) << round;
  }
}

TEST_F(LargeFacts, OneWayThroughASortingNetworkIsTried) {
  const Symbol items = store.symbol({.name = "items", .arity = 1});
  std::vector<Int> sorted;
  Int total;
  for (int at = 0; at < 9; ++at) {
    Int carried(items(at));
    total = total + carried;
    for (Int& place : sorted) carried = max(carried, std::exchange(place, min(place, carried)));
    sorted.push_back(carried);
  }
  EXPECT_TRUE(solves({sorted[4] == 17, total == 1000}));
  EXPECT_EQ(z3_queries(), 0);
}

TEST_F(LargeFacts, NoExcludedValueIsOffered) {
  Path path;
  for (int key = 0; key < 200; ++key) path = path.with(x != key).with(y != key || z != -key);
  const auto status = [&](const Bool& extra) { return solver.check(path, extra).status; };
  EXPECT_EQ(status(150 <= x && x <= 152), Satisfiability::kUnsat);
  EXPECT_EQ(status(y == 150 && z >= -150 && z <= -150), Satisfiability::kUnsat);
  const Answer answer = solver.check(path, y == 150 && z <= -150 && x >= 198);
  ASSERT_TRUE(answer.model);
  for (const Fact& fact : path.facts()) EXPECT_TRUE(answer.model->satisfies(fact.condition));
  EXPECT_EQ(solver.check(path.prefix(200), x == 150).status, Satisfiability::kSat);
}

}  // namespace
}  // namespace everypath
