#include "report/pytest/pytest.h"

#include <gmock/gmock.h>

#include "report/pytest/python_text.h"

namespace everypath::report {
namespace {

using testing::HasSubstr;

result::Tests divide_tests() {
  return {.subject = {"/project/shop.py", "divide", 1},
          .parameters = {{"a"}, {"b", ParameterKind::kKeywordOnly}},
          .cases = {{.inputs = {{"a", "0"}, {"b", "1"}}, .ending = {.value = "0"}}}};
}

std::string written(std::vector<result::Tests> all, const char* path = "/project/test_shop.py") {
  return to_pytest({.results = std::move(all)}, {.output_path = path});
}

TEST(Pytest, PutsResultsInATableAndExpectsABugToFail) {
  result::Tests tests = divide_tests();
  tests.cases.push_back({.inputs = {{"a", "7"}, {"b", "1"}}, .ending = {.value = "7"}});
  tests.cases.push_back(
      {.inputs = {{"a", "0"}, {"b", "0"}},
       .ending = {.outcome = result::Outcome::kException, .exception = "ZeroDivisionError"},
       .bug = "line 2\nimport os"});
  EXPECT_THAT(written({tests}), testing::EndsWith(R"py("""

import pytest

# isort: split
from shop import divide


@pytest.mark.parametrize(
    ("a", "expected"),
    [
        (0, 0),
        (7, 7),
    ],
)
def test_divide(a, expected):
    assert divide(a, b=1) == expected


@pytest.mark.xfail(
    raises=ZeroDivisionError,
    strict=True,
    reason="bug: line 2\nimport os",
)
def test_divide_does_not_raise_zero_division_error():
    divide(0, b=0)
)py"));
}

TEST(Pytest, ReachesAModuleInAnotherFolder) {
  EXPECT_THAT(written({divide_tests()}, "/project/tests/test_shop.py"),
              HasSubstr("sys.path.insert(0, str(Path(__file__).resolve().parent.parent))\n"));
}

TEST(Pytest, LoadsAFileThatImportCannotName) {
  for (const char* file : {"/project/my-shop.py", "/project/random.py"}) {
    result::Tests tests = divide_tests();
    tests.subject.file = file;
    EXPECT_THAT(written({tests}), HasSubstr("_module.divide(0, b=1)")) << file;
  }
}

TEST(Pytest, KeepsNamesApart) {
  result::Tests other = divide_tests();
  other.subject.file = "/project/other.py";
  other.parameters = {{"request"}, {"divide"}};
  other.cases[0].inputs = {{"request", "0"}, {"divide", "1"}};
  other.cases.push_back({.inputs = {{"request", "2"}, {"divide", "2"}}, .ending = {.value = "1"}});
  const std::string text = written({divide_tests(), other});
  EXPECT_THAT(text, HasSubstr("from other import divide as divide_2\n"));
  EXPECT_THAT(text, HasSubstr("def test_divide_2(request_, divide_, expected):\n"));
}

TEST(Pytest, ChecksWhatAMethodChanges) {
  const std::string text = written({{
      .subject = {"/project/shop.py", "Cart.add", 1},
      .kind = result::CallableKind::kMethod,
      .parameters = {{"self"}},
      .cases = {{.inputs = {{"self", "Cart(n=0)"}},
                 .ending = {.value = "None"},
                 .afterwards = {{"self.n", "1"}}}},
      .imports = {{.name = "Cart", .file = "/project/shop.py"}},
  }});
  EXPECT_THAT(text, HasSubstr("from shop import Cart\n"));
  EXPECT_THAT(text, HasSubstr("    cart.add()\n"
                              "    assert cart.n == 1\n"));
}

TEST(PythonText, RenamesFreeNamesOnly) {
  EXPECT_EQ(respelled(R"(P(P=P.P, s='P', t='"\'P', u=b'P'))", {{"P", "Q"}, {"b", "c"}}),
            R"(Q(P=Q.P, s="P", t='"\'P', u=b"P"))");
}

TEST(PythonText, DropsThePlusOfAnExponentOnly) {
  EXPECT_EQ(respelled("(1.5e+300, x1e+2, '1e+2')", {}), R"((1.5e300, x1e+2, "1e+2"))");
}

TEST(PythonText, OpensUpTheBracketsOfALongLine) {
  const std::string word = '"' + std::string(40, 'a') + '"';
  EXPECT_EQ(laid_out("x = ", "f(" + word + ", [" + word + ", 1]).y", "", 0),
            "x = f(\n    " + word + ",\n    [" + word + ", 1],\n).y\n");
  const std::string generator = "f(item for item in (" + word + ", " + word + "))";
  EXPECT_EQ(laid_out("", generator, "", 0), generator + "\n");
}

}  // namespace
}  // namespace everypath::report
