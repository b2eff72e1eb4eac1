#include <gtest/gtest.h>

#include <memory>
#include <vector>

#include "analysis/commands.h"
#include "analysis/session.h"
#include "explore/search.h"

namespace everypath {
namespace {

/// The ends of the paths through an action that runs twice, since it forks on an input. Its symbol
/// means 1 the first time and 2 afterwards, as if the solver had sent it another way.
class StrayingReplay : public testing::Test {
 protected:
  std::vector<Leaf> leaves(bool asks_again) {
    Machine& machine = session_.machine;
    const Int input(
        machine.symbolic_inputs().root({.name = "x"}, SymbolicType::integer()).value({}));
    int runs = 0;
    Script script;
    script.add({[&] {
      const Int symbol(machine.fresh(Sort::kInt, "a number"));
      machine.define(symbol == (++runs == 1 ? 1 : 2));
      if (runs == 1 || asks_again) machine.decide(input > 0);
      return Value(symbol);
    }});
    Search search(machine, script, {});
    search.add(State());
    std::vector<Leaf> ends;
    while (!search.is_done()) {
      Leaf leaf = search.next();
      if (!leaf.ending.is(Ending::Kind::kInfeasible)) ends.push_back(std::move(leaf));
    }
    return ends;
  }

  bool allows(const Leaf& leaf, const Bool& condition) {
    return session_.machine.solver().check(leaf.state.path, condition).status !=
           Satisfiability::kUnsat;
  }

 private:
  std::shared_ptr<const Workspace> workspace_ = make_workspace({});
  Options options_{.timeout = std::nullopt};
  Session session_{*workspace_, options_};
};

TEST_F(StrayingReplay, StartsOverWithNewSymbols) {
  const std::vector<Leaf> ends = leaves(true);
  ASSERT_EQ(ends.size(), 2U);
  EXPECT_TRUE(allows(ends[1], true));
  EXPECT_FALSE(allows(ends[1], ends[1].ending.value.as_int() != 2));
}

TEST_F(StrayingReplay, ForbidsAProofWhereItIsTooLateForThat) {
  const std::vector<Leaf> ends = leaves(false);
  ASSERT_EQ(ends.size(), 2U);
  EXPECT_TRUE(allows(ends[1], true));
  EXPECT_TRUE(ends[1].state.notes.has(Note::Kind::kUnderApproximation));
}

}  // namespace
}  // namespace everypath
