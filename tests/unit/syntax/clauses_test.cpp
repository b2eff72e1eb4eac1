#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "syntax/comments/contracts.h"
#include "syntax/parsing.h"

namespace everypath::syntax {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;
using testing::StartsWith;

std::vector<std::string> texts(const std::vector<ast::Clause>& clauses) {
  std::vector<std::string> result;
  for (const ast::Clause& clause : clauses) result.push_back(clause.text);
  return result;
}

ast::Block documented(const std::string& docstring) {
  return parse("def f():\n    \"\"\"" + docstring + "\"\"\"").body[0].as<ast::FunctionDef>()->body;
}

Contract contract(const std::string& docstring) { return read_contract(documented(docstring)); }

TEST(Invariants, StandAboveBesideOrAtTheTopOfALoop) {
  const ast::Module module = parse(R"(# invariant: a  # why
# a remark
while x:  # invariant: b
    # invariant: all(c
    #     for c in d)
    y = 1
    for i in z:
        # invariant: inner
        while y: pass
)");
  const auto& outer = *module.body[0].as<ast::While>();
  EXPECT_THAT(texts(outer.invariants), ElementsAre("a", "b", "all(c for c in d)"));
  EXPECT_EQ(outer.invariants[2].span, (Span{4, 18, 5, 22}));
  const auto& middle = *outer.body[1].as<ast::For>();
  EXPECT_THAT(middle.invariants, IsEmpty());
  EXPECT_THAT(texts(middle.body[0].as<ast::While>()->invariants), ElementsAre("inner"));
  EXPECT_THAT(print(module), StartsWith("# invariant: a\n# invariant: b\n"));
}

TEST(Invariants, AreErrorsWhenMalformedOrAstray) {
  for (const std::string text : {"i <", "i < n m", "i implies j", "(i", "", "i = 0"}) {
    EXPECT_THAT(error_in("x\n# invariant: " + text + "\nwhile x: pass"), StartsWith("2:")) << text;
  }
  for (const char* text : {"x\n# invariant: a\ny", "while x:\n  y # invariant: a",
                           "while x: y\n# invariant: a", "x\ny # invariant: a\nwhile x: y"}) {
    EXPECT_THAT(error_in(text), testing::MatchesRegex("2:.*belongs to no loop.*")) << text;
  }
  EXPECT_THAT(error_in("if x:\n  y\n  # invariant: a\nwhile x: y"), StartsWith("3:3: this"));
}

TEST(Invariants, AreNotProse) {
  for (const std::string text :
       {"# Invariant: a", "# the invariant: a", "# invariant holds", "s = '# invariant: ('",
        "# invariant: the queue is never empty", "# invariant: |v| = 2**e exactly"}) {
    EXPECT_THAT(parse(text + "\nwhile x: y").body.back().as<ast::While>()->invariants, IsEmpty());
  }
}

TEST(Ignores, AreKeptByLine) {
  EXPECT_THAT(parse("a # everypath: ignore[A, b]\nb\nc # noqa # everypath: ignore\n").ignores,
              ElementsAre(Pair(1, ElementsAre("A", "b")), Pair(3, IsEmpty())));
  EXPECT_THAT(error_in("a # everypath: ignore[A"), StartsWith("1:3: expected ']'"));
}

TEST(Contracts, ReadEveryLayout) {
  const Contract read = contract(R"(pre: a
    Some prose, pre: none.
    pre:
        b > 0  # why
        -1 < c and
          d
        # a remark
  post[x, y.z]:: all(e
  for e in f)
    :post: g
        or h
    raises: A, m.B
    :raises C: when it
        feels like it
    :inv: i
    )");
  EXPECT_THAT(texts(read.pre), ElementsAre("a", "b > 0", "-1 < c and d"));
  EXPECT_THAT(texts(read.post), ElementsAre("all(e for e in f)", "g or h"));
  EXPECT_THAT(texts(read.raises), ElementsAre("A", "m.B", "C"));
  EXPECT_THAT(texts(read.inv), ElementsAre("i"));
  EXPECT_THAT(read.mutated, ElementsAre("x", "y"));
}

TEST(Contracts, KeepTheirPlacesAcrossEscapes) {
  const Contract read = contract("é\\t\\N{DASH}\\\n\n    pre: '\\\\n' < x\n    ");
  EXPECT_EQ(read.pre[0].span, (Span{4, 10, 4, 19}));
  EXPECT_EQ(read.pre[0].expression.as<ast::Compare>()->operands[1].span, (Span{4, 18, 4, 19}));
}

TEST(Contracts, LeaveProseAlone) {
  EXPECT_TRUE(contract("\n Raises:\n  ValueError: if bad\n Args:\n  post: the blog post\n"
                       " pre : int\n prefix: a\n :raises: if it is bad\n")
                  .empty());
  EXPECT_TRUE(contract("raises:").declares_raises);
}

TEST(Contracts, AreErrorsWhenMalformed) {
  for (const std::string clause :
       {"pre: x >", "post: (x", "pre:", "raises: 1", "pre[x]: y", "post: x = 1", "pre: (yield)"}) {
    EXPECT_EQ(contract("\n    " + clause + "\n    ").fault.value().span().line, 3U) << clause;
  }
}

TEST(Doctests, YieldTheStatementsThatParse) {
  const ast::Block calls =
      doctest_calls(documented("\n >>> f(1,\n ...   2)\n 3\n >>> f(\n >>> x = 1"));
  EXPECT_EQ(print(ast::Module{calls}), "f(1, 2)\nx = 1\n");
}

}  // namespace
}  // namespace everypath::syntax
