#include <gtest/gtest.h>

#include <cstddef>
#include <memory>
#include <string>

#include "analysis/inputs/annotations.h"
#include "analysis/subject/harness.h"
#include "explore/joins.h"

namespace everypath {
namespace {

/// How many leaves `f(a, b)` has once its paths are merged.
std::size_t merged_leaves(const std::string& body) {
  const std::shared_ptr<const Workspace> workspace =
      make_workspace({{"f.py", "def f(a: int, b: int):\n" + body}});
  const Options options{.timeout = std::nullopt};
  Session session(*workspace, options);
  Subject subject = load_subject(session, {"f.py", "f"});
  declare_inputs(session, subject);
  Harness harness(session, subject);
  harness.make_symbolic_inputs();
  harness.call();

  Search search(session.machine, harness.script(), harness.policy());
  search.add(harness.start());
  Joins joins(search);
  std::size_t leaves = 0;
  for (; !joins.is_done(); ++leaves) joins.next();
  return leaves;
}

TEST(Merging, JoinsNumbers) {
  EXPECT_EQ(merged_leaves(" n = 0\n if a: n += 1\n if b: n += 2\n return n\n"), 1U);
}

TEST(Merging, JoinsTheItemsOfAList) {
  EXPECT_EQ(merged_leaves(" n = [0]\n if a: n[0] = b\n return n\n"), 1U);
}

TEST(Merging, IgnoresVariablesThatAreNotReadAgain) {
  EXPECT_EQ(merged_leaves(" if a: n = [b]\n return b\n"), 1U);
}

TEST(Merging, KeepsTypesApart) {
  EXPECT_EQ(merged_leaves(" n = None\n if a: n = b\n return n\n"), 2U);
}

TEST(Merging, KeepsIdentitiesApart) {
  EXPECT_EQ(merged_leaves(" m, n = [], []\n if a: n = m\n return m, n\n"), 2U);
}

TEST(Merging, KeepsIndicesConcrete) {
  EXPECT_EQ(merged_leaves(" n = 0\n if a: n = 1\n return (a, b)[n]\n"), 2U);
}

TEST(Merging, KeepsLoopGuardsConcrete) {
  EXPECT_EQ(merged_leaves(" n = 1\n if a: n = 2\n while n > 0: n -= 1\n return b\n"), 2U);
}

TEST(Merging, LosesNoPathThatLeavesEarly) {
  EXPECT_EQ(merged_leaves(" n = 0\n if a: n = 1 // b\n return n\n"), 2U);
}

}  // namespace
}  // namespace everypath
