// Searches that the cheap deciders must carry alone.

#include <vector>

#include "solver/fixture.h"
#include "term/random_terms.h"

namespace everypath {
namespace {

class WithoutZ3 : public SolverTest {
 protected:
  void TearDown() override { EXPECT_EQ(solver.statistics().z3_queries, 0); }

  /// The feasible paths that decide each of the conditions.
  int count_paths(const Path& path, std::span<const Bool> conditions) {
    if (conditions.empty()) return 1;
    int count = 0;
    for (const Bool& side : {conditions[0], !conditions[0]}) {
      if (solver.known(path, side) == false) continue;
      const Answer answer = solver.check(path, side);
      if (!answer.model) continue;
      count += count_paths(path.with(side).with_model(*answer.model), conditions.subspan(1));
    }
    return count;
  }

  template <typename Relation>
  std::vector<Bool> pairs_of_five(const Relation& relation) {
    std::vector<Bool> conditions;
    for (int one = 0; one < 5; ++one) {
      for (int other = 0; other < one; ++other) {
        relation(Int(items(one)), Int(items(other)), conditions);
      }
    }
    return conditions;
  }

  Symbol items = store.symbol({.name = "items", .arity = 1, .lower = 0, .upper = 0x10FFFF});
};

TEST_F(WithoutZ3, FiveNumbersHave541WeakOrders) {
  const auto compare = [](const Int& one, const Int& other, std::vector<Bool>& conditions) {
    conditions.insert(conditions.end(), {one<other, one> other});
  };
  EXPECT_EQ(count_paths({}, pairs_of_five(compare)), 541);
}

TEST_F(WithoutZ3, FiveCharactersHave52Partitions) {
  const auto compare = [](const Int& one, const Int& other, std::vector<Bool>& conditions) {
    conditions.push_back(one == other);
  };
  EXPECT_EQ(count_paths({}, pairs_of_five(compare)), 52);
}

TEST_F(WithoutZ3, ThereAreFourKindsOfYear) {
  const std::vector conditions = {floor_mod(x, 400) == 0, floor_mod(x, 100) == 0,
                                  floor_mod(x, 4) == 0};
  EXPECT_EQ(count_paths({}, conditions), 4);
}

TEST_F(WithoutZ3, DisjunctionsAndChoicesAreSplit) {
  EXPECT_TRUE(proves({x == 1 || x == 5, y == max(x, 3)}, y == 3 || y == x));
  EXPECT_TRUE(proves({}, min(min(x, y), z) <= max(x, z)));
  EXPECT_TRUE(proves({x == y}, Int(items(x)) == Int(items(y))));
  EXPECT_TRUE(solves({Int(items(x)) < Int(items(y)), Int(items(0)) == 7}));
}

TEST_F(WithoutZ3, TablesOfOneCharacterAreSwept) {
  const Int letter(items(0));
  const Int value = lookup(striped_table(), letter);
  EXPECT_TRUE(proves({value > 4}, value > letter));
  EXPECT_TRUE(solves({letter > 300, lookup(striped_table(), value) == 2, letter != 301}));
}

TEST_F(WithoutZ3, QuantifiersAreInstantiated) {
  const Int k = store.bound_variable(0);
  const auto none_before = [&](const Int& end) { return for_all(k, 0, end, Int(items(k)) != 0); };
  EXPECT_TRUE(proves({none_before(x), Int(items(x)) > 0}, none_before(x + 1)));
  EXPECT_TRUE(solves({none_before(x), x > 4, !none_before(y)}));
}

TEST_F(WithoutZ3, FloatsAreSampled) {
  const Float a(store.symbol({.name = "a", .sort = Sort::kFloat})());
  const Float b(store.symbol({.name = "b", .sort = Sort::kFloat})());
  EXPECT_TRUE(solves({a > Float(2.0), b != a, abs(a - b) < Float(0.5), sqrt(a / b) > Float(1.0)}));
}

TEST_F(WithoutZ3, SmallRangesAreEnumerated) {
  EXPECT_TRUE(proves({0 <= x, x < 16, 0 <= y, y < 16}, bit_xor(x, y) <= bit_or(x, y)));
}

TEST_F(WithoutZ3, AModelIsRepaired) { EXPECT_TRUE(solves({x > 3, y > x, x + y + z == 1000})); }

TEST_F(WithoutZ3, BoundsFollowDifferencesAndSkipHoles) {
  const Path path = path_of({0 <= x, x != 0, x < y, y <= 5, z >= y + 2});
  EXPECT_EQ(solver.bounds(path, x), (Interval{1, 4}));
  EXPECT_EQ(solver.bounds(path, z - x).lower, 3);
  EXPECT_EQ(solver.known(path, x < z && y > 0), true);
}

TEST_F(WithoutZ3, ConjunctsOfFactsAreKnown) {
  const Bool hard = x * y * z == 1001;
  EXPECT_EQ(solver.known(path_of({hard && x > 1}), !hard), false);
  EXPECT_EQ(solver.known(path_of({!(hard && x > 1)}), hard && x > 1), false);
}

TEST_F(WithoutZ3, APathKeepsItsModelOnlyWhileItFits) {
  Model model;
  model.assign(x, Int(5));
  const Path path = path_of({x > 0}).with_model(model);
  EXPECT_TRUE(path.with(x < 9).model());
  EXPECT_FALSE(path.with(x < 3).model());
  EXPECT_EQ(path.with(x < 9).shared_size(path.with(x < 3)), 1);
}

}  // namespace
}  // namespace everypath
