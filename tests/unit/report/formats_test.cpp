#include "report/formats.h"

#include <gmock/gmock.h>

#include "report/ci/sarif.h"
#include "report/explorer/html.h"
#include "report/json/json.h"
#include "report/pictures/graph.h"
#include "report/printable.h"
#include "report/samples.h"
#include "report/text/text.h"

namespace everypath::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Printable, EscapesWhatCouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\xC2\x9B\xE2\x80\xAE\xED\xA0\x80é\xFF"),
            "a\\x1b[2J\\r\\n\\x9b\\u202e\\ud800é\xEF\xBF\xBD");
}

TEST(Printable, WrapsAtSpacesOrElseAnywhere) {
  EXPECT_THAT(wrapped("ab cd éééééé", 5), ElementsAre("ab cd", "ééééé", "é"));
}

TEST(Text, ShowsFindingsThenALineForEachFunction) {
  EXPECT_EQ(to_text(sample_checks(), {}),
            R"(shop.py:2:12: bug in first: IndexError: tuple index out of range
    2 |     return items[0]
      |            ^^^^^^^^
    first(items=())
    if no caller does that, say so with  pre: len(items) > 0

bug     shop.py::first  IndexError at line 2
proved  shop.py::count  for all inputs
                        line 7: # invariant: 0 <= i

2 functions: 1 bug, 1 proved (0.00 s)
)");
}

TEST(Text, AnInternalErrorIsNoVerdict) {
  result::CheckBatch batch;
  batch.results.push_back({.subject = {"a.py", "f", 1}, .internal_error = "oops"});
  EXPECT_THAT(to_text(batch, {}), HasSubstr("1 function: 1 internal error"));
  EXPECT_THAT(to_json(batch, {}), HasSubstr(R"("verdict": null)"));
}

TEST(Text, SaysOnceWhatEveryProofAssumes) {
  result::CheckBatch batch = sample_checks();
  batch.results[0] = batch.results[1];
  batch.results[0].assumptions = {"termination", "no aliasing"};
  batch.results[1].assumptions = {"termination"};
  EXPECT_THAT(to_text(batch, {}), HasSubstr(" assuming no aliasing\n"));
  EXPECT_THAT(to_text(batch, {}), HasSubstr("\n\nevery proof assumes: termination\n"));
}

TEST(Text, ManyFindingsAreSummedUpWithWaysToAcceptThem) {
  result::CheckBatch batch = sample_checks();
  std::vector<result::Finding>& findings = batch.results[0].findings;
  findings.resize(6, result::Finding(findings[0]));
  for (std::uint32_t at = 0; at < findings.size(); ++at) findings[at].place.span.line = at + 1;
  findings[0].weight = {result::Standing::kFarFetched, "it needs a NaN"};
  const std::string text = to_text(batch, {});
  EXPECT_THAT(text, HasSubstr("first  IndexError at line 2, IndexError at line 3, "
                              "IndexError at line 4, and 3 more\n"));
  EXPECT_THAT(text, HasSubstr("\n--confidence high hides 1 of these 6 findings\n"));
}

TEST(Text, UsesColorOnlyWhenAsked) {
  EXPECT_THAT(to_text(sample_checks(), {.color = true}), HasSubstr("\x1b[1;32mproved\x1b[0m"));
}

TEST(Text, CaretsFollowTabsAndWideCharacters) {
  EXPECT_EQ(diagnostic_text({{"a.py", {1, 7, 1, 9}, "\t名前 = 価格"}, "unknown"}, {}),
            "a.py:1:7: unknown\n"
            "    1 |     名前 = 価格\n"
            "      |            ^^^^\n");
}

TEST(Text, AnExcerptOfAHugeLineIsShort) {
  const result::Place place{"a.py", {1, 50'000, 1, 50'001}, std::string(100'000, '(')};
  EXPECT_LT(diagnostic_text({place, "too deep"}, {}).size(), 500U);
}

TEST(Text, IndentsATreeOnlyWhereItForks) {
  EXPECT_THAT(to_text(sample_tree(), {}), HasSubstr(R"(
    2  x = 1 + y   → x = y + 1
    3  if x > 0:
       ├─ when y >= 0
    4  │  return x
       │  ● return y + 1
       │    path   y >= 0
       │    input  y=0
       └─ when y < 0
    5     assert False
          ● raise AssertionError
)"));
}

TEST(Text, ListsConcolicRuns) {
  result::Tree tree = sample_tree();
  tree.concolic = true;
  tree.leaves[1].negated = "y >= 0";
  EXPECT_THAT(to_text(tree, {}),
              HasSubstr("  2  y >= 0             y=-1   raise AssertionError\n"));
}

TEST(Text, AVeryDeepTreeNeedsNoDeepStack) {
  result::Tree tree;
  tree.nodes.emplace_back();
  for (std::size_t id = 0; id < 30'000; ++id) tree.nodes.push_back({.parent = id});
  EXPECT_THAT(to_text(tree, {}), HasSubstr("30001 nodes"));
}

TEST(Json, KeepsInputsInTheOrderOfTheParameters) {
  result::CheckBatch batch = sample_checks();
  batch.results[0].findings[0].inputs = {{"z", "1"}, {"a", "2"}};
  const std::string json = to_json(batch, {});
  EXPECT_TRUE(json.starts_with("{\n  \"schema\": 1,"));
  EXPECT_LT(json.find(R"("z": "1")"), json.find(R"("a": "2")"));
}

TEST(Sarif, EncodesPathsAndKeepsMessagesPlain) {
  result::CheckBatch batch = sample_checks();
  batch.results[0].findings[0].place.file = "./my shop/é.py";
  batch.results[0].findings[0].message = "{0} [a](b)";
  EXPECT_THAT(to_sarif(batch, {}), HasSubstr(R"("uri": "my%20shop/%C3%A9.py")"));
  EXPECT_THAT(to_sarif(batch, {}), HasSubstr(R"({{0}} \\[a\\](b))"));
}

TEST(Dot, ColorsLeavesAndLabelsBranches) {
  const std::string dot = to_dot(sample_tree(), {});
  EXPECT_THAT(dot, HasSubstr(R"(n5 [color="#dc2626")"));
  EXPECT_THAT(dot, testing::ContainsRegex("n1 -> n3 [^\n]*y &#60; 0"));
}

TEST(EveryFormat, KeepsProgramTextHarmless) {
  result::Tree tree = sample_tree();
  tree.nodes[0].statement = tree.leaves[0].ending.value = tree.subject.file = kHostileText;
  result::CheckBatch batch = sample_checks();
  batch.results[0].findings[0].message = kHostileText;
  batch.results[0].findings[0].place.source_line = kHostileText;
  for (const std::string& report :
       {to_text(tree, {}), to_json(tree, {}), to_dot(tree, {}), to_html(tree, {}),
        to_text(batch, {}), to_json(batch, {}), to_sarif(batch, {}), to_html(batch, {})}) {
    EXPECT_THAT(report, Not(HasSubstr("\x1b")));
    EXPECT_THAT(report, Not(HasSubstr("\xED\xA0\x80")));
  }
  EXPECT_THAT(to_dot(tree, {}), HasSubstr(R"(&#60;/script&#62;&#60;b&#62;&#38;&#34;\\N)"));
  EXPECT_THAT(to_html(tree, {}), Not(HasSubstr("</script><b>")));
}

}  // namespace
}  // namespace everypath::report
