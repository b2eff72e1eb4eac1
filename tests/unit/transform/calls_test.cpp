#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "transform/transforming.h"

namespace everypath::transform {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

Printed framed(const std::string& text) { return transformed(text, {Step::kMethodFrames}); }
Printed contracted(const std::string& text) { return transformed(text, {Step::kContracts}); }

TEST(MethodFrames, KeepOrderAndShortCircuits) {
  EXPECT_THAT(framed(R"(def g(a, b=2):
    """Gone from the frame."""
    c: int = a // b
    return [a for a in (a, c)]
t: tuple
return t and t[0] + g(b=t[1], a=t[2])
)")
                  .text,
              EndsWith(R"(t: tuple
value_1 = t
if value_1:
    value_2 = t[0]
    b_1 = t[1]
    a_1 = t[2]
    method-frame(result=g_result_1):
        c_1 = a_1 // b_1
        return [a for a in (a_1, c_1)]
    value_1 = value_2 + g_result_1
return value_1
)"));
}

TEST(MethodFrames, RunAGuardInEveryRound) {
  EXPECT_THAT(framed("def g(): return 1\n# invariant: g()\nwhile g(): continue\nelse: x = 1").text,
              EndsWith(R"(# invariant: g()
while True:
    method-frame(result=g_result_1):
        return 1
    if not g_result_1:
        x = 1
        break
    continue
)"));
}

TEST(MethodFrames, ReadAVariableBeforeACalleeRebindsIt) {
  EXPECT_THAT(framed("def h():\n global x\n x = 5\ndef g(): return h()\nx = 1\nx += g()").text,
              EndsWith("value_1 = x\nmethod-frame(result=g_result_1):\n    return h()\n"
                       "value_1 += g_result_1\nx = value_1\n"));
}

TEST(MethodFrames, LeaveWhatAFrameWouldChange) {
  for (const auto& [text, reason] : {
           std::pair{"def g(n): return g(n)", "recursive"},
           {"def g(n): return f(n)\ndef f(n): return g(n)", "recursive"},
           {"def g(n):\n if n: x = 1\n return x\nfor i in (1, 0): g(i)", "read while unbound"},
           {"def g(n): return lambda: n\ng(1)", "closure"},
           {"def g(n): return (n for i in ())\ng(1)", "closure"},
           {"def g(): return K\ndef f(K): return g()", "hides the global 'K'"},
           {"def g(): yield 1\ng()", "generator"},
           {"def g(): pass\ng = 1\ng()", "rebound"},
           {"g()\ndef g(): pass", "not yet defined"},
           {"def f(): g()\nf.__call__()\ndef g(): pass", "not yet defined"},
           {"def g(a=[]): pass\ng()", "default"},
           {"def g(a): pass\ng(1, 2)", "match the parameters"},
           {"def g(): return locals()\ng()", "by name"},
           {"def g(a): 'pre: a'\ng(1)", "'pre:'"},
           {"def g(a): return a.__x\nclass A:\n def m(self): g(self)", "mangle"},
           {"def g(): pass\n[g() for i in ()]", "part of an expression"},
           {"def g(): pass\n1 < 0 < g()", "part of an expression"},
           {"def g(): pass\nassert 1, g()", "part of an expression"},
           {"def g(): pass\nprint(*x, g())", "part of an expression"},
       }) {
    const Printed printed = framed(text);
    EXPECT_THAT(printed.notes, HasSubstr(reason)) << text;
    EXPECT_THAT(printed.text, Not(HasSubstr("method-frame"))) << text;
  }
}

TEST(MethodFrames, StopBeforeTheProgramExplodes) {
  std::string text = "def f0(): return 1\n";
  for (int i = 1; i < 14; ++i)
    text += fmt::format("def f{0}(): return f{1}() + f{1}()\n", i, i - 1);
  EXPECT_THAT(framed(text).notes, HasSubstr("too large"));
}

TEST(Contracts, AssertHavocAndAssume) {
  EXPECT_THAT(contracted(R"(def push(xs: list[int], x: int):
    """
    pre: x > 0
    post: len(xs) == len(__old__.xs) + 1 and _ == x
    """
    xs.append(x)
    return x
def f():
    a = [1]
    return push(a, 2)
)")
                  .text,
              EndsWith(R"(    a = [1]
    xs_1 = a
    x_1 = 2
    assert x_1 > 0
    havoc xs_2: list[int]
    a = xs_2
    havoc push_result_1: int
    assume len(xs_2) == len(xs_1) + 1 and push_result_1 == x_1
    return push_result_1
)"));
}

TEST(Contracts, TrustASummaryWithoutAProof) {
  EXPECT_THAT(contracted("def unproved() -> int:\n 'post: _ > 0'\n ...\nunproved()").text,
              EndsWith("havoc unproved_result_1: int\nassume unproved_result_1 > 0\n"));
}

TEST(Contracts, LeaveWhatTheProofDoesNotCover) {
  const std::string g = "def g(n: int):\n '''pre: n\n post: _'''\n ";
  const std::string clear = "def g(xs: list[int]):\n 'post: not xs'\n xs.clear()\n";
  for (const auto& [text, reason] : {
           std::pair<std::string, const char*>{"def unproved():\n 'post: _'\n return 1\nunproved()",
                                               "not proved"},
           {g + "return 1\ng(None)", "declared type"},
           {g + "return 1\ng(True)", "declared type"},
           {g + "return n or None\ng(1)", "one type"},
           {g + "return open(n)\ng(1)", "may change"},
           {g + "return 1\ntry: g(0)\nexcept AssertionError: pass", "broken precondition"},
           {"def g():\n '''post: _\n raises: KeyError'''\n return 1\ng()", "may raise"},
           {clear + "def f(a: list[int]): g(a)", "may be shared"},
           {clear + "def f():\n a = [1]\n b = a\n g(a)", "may be shared"},
           {"def g(xs: list[int]):\n 'post: _'\n return xs\ng([1])", "one of its arguments"},
           {"K = 1\nK = 2\ndef g():\n 'post: _ < K'\n return 0\ng()", "depends on 'K'"},
           {"def g():\n 'post: abs(_)'\n return 1\ndef f(abs): g()", "hides the global 'abs'"},
       }) {
    const Printed printed = contracted(text);
    EXPECT_THAT(printed.notes, HasSubstr(reason)) << text;
    EXPECT_THAT(printed.text, Not(HasSubstr("havoc"))) << text;
  }
}

TEST(Steps, ChainInAnyOrder) {
  const std::string text = R"(def step(n: int) -> int:
    """
    pre: n >= 0
    post: _ > n
    """
    return n + 1
def below(a: int, b: int): return a < b
def f(n: int):
    i = 0
    # invariant: i >= 0
    while below(i, n):
        i = step(i)
)";
  std::vector steps{Step::kLoopScopes, Step::kMethodFrames, Step::kContracts};
  do {
    const std::string printed = transformed(text, steps).text;
    for (const char* part :
         {"loop-scope(inv=i >= 0)", "method-frame(", "havoc step_result_1: int"}) {
      EXPECT_THAT(printed, HasSubstr(part));
    }
  } while (std::next_permutation(steps.begin(), steps.end()));
}

TEST(Steps, MakeNoInputOfPythonsBareAnnotation) {
  const ast::Module module = syntax::parse_module(syntax::Source("a.py", "x: int"));
  EXPECT_EQ(syntax::print(apply(module, {}, {.dialect = syntax::Dialect::kPython}).module),
            "pass\n");
}

}  // namespace
}  // namespace everypath::transform
