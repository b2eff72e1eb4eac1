#include "analysis/selfcheck/audit.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>

#include "analysis/inputs/annotations.h"

namespace everypath {
namespace {

constexpr const char* kProgram = R"(
def clamp(n: int):
    if n < 0:
        return 0
    return n
)";

/// A true tree, which each test spoils before it is audited.
class AuditTest : public testing::Test {
 protected:
  Subject declared_subject() {
    Subject loaded = load_subject(session_, {"clamp.py", "clamp"});
    declare_inputs(session_, loaded);
    return loaded;
  }

  result::Selfcheck audit() {
    result::Selfcheck report;
    audit_tree(session_, subject_, paths_.harness(), tree_, report);
    return report;
  }

  Leaf& negative_leaf() {
    return *std::ranges::find_if(
        tree_.leaves, [](const Leaf& leaf) { return leaf.ending.value.as_int().is_constant(); });
  }

  std::shared_ptr<const Workspace> workspace_ = make_workspace({{"clamp.py", kProgram}});
  Options options_{.timeout = std::nullopt};
  Session session_{*workspace_, options_};
  Subject subject_ = declared_subject();
  TreeSearch paths_{session_, subject_};
  RecordedTree tree_ = record_tree(session_, subject_, paths_);
};

TEST_F(AuditTest, UpholdsTheTrueTree) {
  const result::Selfcheck report = audit();
  EXPECT_TRUE(report.exhaustive.claimed && report.exhaustive.holds);
  EXPECT_TRUE(report.precise.claimed && report.precise.holds);
}

TEST_F(AuditTest, NoticesAMissingLeaf) {
  tree_.leaves.erase(tree_.leaves.begin() + (&negative_leaf() - tree_.leaves.data()));
  const result::Selfcheck report = audit();
  ASSERT_TRUE(report.exhaustive.contradicts_claim());
  EXPECT_TRUE(report.exhaustive.counterexample->at(0).text.starts_with('-'));
  EXPECT_TRUE(report.precise.holds);
}

TEST_F(AuditTest, NoticesAConditionThatIsTooWeak) {
  negative_leaf().state.path = Path();
  const result::Selfcheck report = audit();
  EXPECT_TRUE(report.precise.contradicts_claim());
  EXPECT_TRUE(report.exhaustive.holds);
}

TEST_F(AuditTest, NoticesAWrongResultAsBothFaults) {
  negative_leaf().ending.value = Int(1);
  const result::Selfcheck report = audit();
  EXPECT_TRUE(report.precise.contradicts_claim());
  EXPECT_TRUE(report.exhaustive.contradicts_claim());
}

TEST_F(AuditTest, NoticesAWrongStoreInAnInnerNode) {
  tree_.nodes.front().frame.edit().registers[0] = Int(1234);
  const result::Selfcheck report = audit();
  ASSERT_TRUE(report.precise.contradicts_claim());
  EXPECT_TRUE(report.precise.explanation.starts_with("a run resumed at line 3"));
}

TEST_F(AuditTest, AnAdmittedFaultIsNoContradiction) {
  tree_.leaves.pop_back();
  tree_.claims_exhaustive = false;
  const result::Selfcheck report = audit();
  EXPECT_FALSE(report.exhaustive.holds);
  EXPECT_FALSE(report.exhaustive.contradicts_claim());
}

}  // namespace
}  // namespace everypath
