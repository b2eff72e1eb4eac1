// The obligations that proofs about sequences lead to.

#include <functional>

#include "solver/fixture.h"

namespace everypath {
namespace {

struct Items {
  Int length;
  std::function<Int(const Int&)> at;
};

Items joined(const Items& left, const Items& right) {
  return {left.length + right.length, [=](const Int& index) {
            return select(index < left.length, left.at(index), right.at(index - left.length));
          }};
}
Items single(const Int& item) {
  return {1, [=](const Int&) { return item; }};
}
Items slice(const Items& items, const Int& low, const Int& high) {
  const Int start = min(low, items.length);
  return {max(min(high, items.length) - start, 0),
          [=](const Int& index) { return items.at(start + index); }};
}

class Sequences : public WithAndWithoutDeciders {
 protected:
  Items input(const std::string& name, std::optional<std::int64_t> lower = {}) {
    const Symbol item = store.symbol({.name = name, .arity = 1, .lower = lower});
    return {Int(store.symbol({.name = "len " + name, .lower = 0})()),
            [=](const Int& index) { return Int(item(index)); }};
  }
  Bool equal(const Items& left, const Items& right) {
    return left.length == right.length && for_all(k, 0, left.length, left.at(k) == right.at(k));
  }
  Bool ascending(const Items& items) {
    return for_all(k, 0, items.length, for_all(m, k, items.length, items.at(k) <= items.at(m)));
  }
  Bool covers(const Items& kept, const Int& upto) {
    return for_all(k, 0, upto, t.at(k) < 0 || exists(m, 0, kept.length, kept.at(m) == t.at(k)));
  }
  Bool below(const Int& end) { return for_all(k, 0, end, t.at(k) < x); }
  Bool not_below(const Int& start) { return for_all(k, start, t.length, t.at(k) >= x); }
  Items spliced(const Int& end) {
    return joined(joined(slice(t, 0, slot), single(x)), slice(t, slot, end));
  }
  Int total(const Items& items) { return sum_over(k, 0, items.length, items.at(k)); }

  Int k = store.bound_variable(0);
  Int m = store.bound_variable(1);
  Int at = integer("at");
  Int slot = integer("slot");
  Items t = input("t");
  Items out = input("out");
};

INSTANTIATE_TEST_SUITE_P(Solvers, Sequences, testing::Bool());

TEST_P(Sequences, BisectionKeepsItsInvariant) {
  const Int middle = floor_div(y + z, 2);
  const Bool invariant = 0 <= y && y < z && z <= t.length && below(y) && not_below(z);
  EXPECT_TRUE(proves({ascending(t), invariant, t.at(middle) < x}, below(middle + 1)));
  EXPECT_TRUE(proves({ascending(t), invariant, t.at(middle) >= x}, not_below(middle)));
  EXPECT_TRUE(solves({invariant, t.at(middle) < x, !below(middle + 1)}));
}

TEST_P(Sequences, AFilterCoversWhatItHasSeen) {
  const Bool invariant = 0 <= at && at < t.length && covers(out, at);
  EXPECT_TRUE(proves({invariant}, covers(joined(out, single(t.at(at))), at + 1)));
  EXPECT_TRUE(proves({invariant, t.at(at) < 0}, covers(out, at + 1)));
  EXPECT_TRUE(solves({invariant, !covers(out, at + 1)}));
}

TEST_P(Sequences, SlicesOfJoinsAreCompared) {
  const Items longer = joined(out, single(t.at(at)));
  EXPECT_TRUE(proves({0 <= at, at < t.length, equal(out, slice(t, 0, at))},
                     equal(longer, slice(t, 0, at + 1))));
  EXPECT_TRUE(proves({0 <= slot, slot <= at, at < t.length, equal(out, spliced(at))},
                     equal(longer, spliced(at + 1))));
}

TEST_P(Sequences, InsertionAtTheRightSlotKeepsTheOrder) {
  const Bool is_result = 0 <= slot && slot <= t.length && equal(out, spliced(t.length));
  EXPECT_TRUE(proves({ascending(t), is_result, below(slot), not_below(slot)}, ascending(out)));
  EXPECT_TRUE(solves({ascending(t), is_result, below(slot), !ascending(out)}));
}

TEST_P(Sequences, AQuantifierOverASliceIsInstantiated) {
  const Bool all_small = for_all(k, 0, z - y, t.at(y + k) < 5);
  EXPECT_TRUE(proves({all_small, y <= at, at < z}, t.at(at) < 5));
  const Bool last_small = for_all(k, 0, y, t.at(z - k) < 5);
  EXPECT_TRUE(proves({last_small, z - y < at, at <= z}, t.at(at) < 5));
  EXPECT_TRUE(solves({last_small, y > 0, t.at(z - y) > 5, t.at(z + 1) > 5}));
}

TEST_P(Sequences, BoundsOfASymbolHoldUnderABinder) {
  const Items sizes = input("sizes", 0);
  EXPECT_TRUE(proves({x < 0}, for_all(k, 0, y, sizes.at(k) > x)));
  EXPECT_TRUE(solves({y > 2, for_all(k, 0, y, sizes.at(k) <= x - k)}));
}

TEST_P(Sequences, SumsUnfoldAtBothEnds) {
  const auto between = [&](const Int& low, const Int& high) {
    return sum_over(k, low, high, t.at(k));
  };
  EXPECT_TRUE(proves({at >= 0, x == between(0, at)}, x + t.at(at) == between(0, at + 1)));
  EXPECT_TRUE(proves({at <= y, x == between(at, y)}, x + t.at(at - 1) == between(at - 1, y)));
  EXPECT_TRUE(proves({}, total(joined(t, single(x))) == total(t) + x));
  EXPECT_TRUE(proves({t.length > 0}, total(t) == t.at(0) + total(slice(t, 1, t.length))));
  EXPECT_TRUE(proves({equal(t, out)}, total(t) == total(out)));
}

TEST_P(Sequences, ASumIsBoundedByItsItems) {
  EXPECT_TRUE(proves({for_all(k, 0, t.length, t.at(k) > 0)}, total(t) >= 0));
  EXPECT_TRUE(proves({t.length <= 6, for_all(k, 0, t.length, t.at(k) <= 10)}, total(t) <= 60));
  EXPECT_TRUE(solves({for_all(k, 0, t.length, t.at(k) <= 10), total(t) == 75}));
}

TEST_P(Sequences, PrefixSumsAreAnInvariant) {
  const auto are_sums = [&](const Items& sums) {
    return for_all(m, 0, sums.length, sums.at(m) == sum_over(k, 0, m, t.at(k)));
  };
  const Int last = out.length - 1;
  EXPECT_TRUE(
      proves({last >= 0, are_sums(out)}, are_sums(joined(out, single(out.at(last) + t.at(last))))));
}

TEST_P(Sequences, AModelMayBeTooLargeToEvaluate) {
  const Answer answer = solver.check(path_of({below(at), at == 100'000'000}), x == -7);
  ASSERT_TRUE(answer.model);
  EXPECT_TRUE(answer.model->satisfies(t.at(99'999'999) < -7));
}

TEST_P(Sequences, AnAxiomHoldsInTheModel) {
  const Path path = path_of({for_every_int(k, t.at(k) > 3)});
  EXPECT_EQ(solver.check(path, t.at(x) == 2).status, Satisfiability::kUnsat);
  const Answer answer = solver.check(path, t.at(x) == 9);
  ASSERT_TRUE(answer.model);
  EXPECT_TRUE(answer.model->satisfies(t.at(x) == 9 && t.at(12345) > 3));
}

TEST_P(Sequences, TheQuickEffortLeavesQuantifiersAlone) {
  const Path path = path_of({below(at), at > 0});
  EXPECT_EQ(solver.check(path, t.at(0) >= x, Effort::kQuantifierFree).status,
            Satisfiability::kUnknown);
  EXPECT_EQ(solver.check(path, at < 0, Effort::kQuantifierFree).status, Satisfiability::kUnsat);
  EXPECT_EQ(solver.statistics().z3_queries == 0, GetParam());
  EXPECT_EQ(solver.check(path, t.at(0) >= x).status, Satisfiability::kUnsat);
}

}  // namespace
}  // namespace everypath
