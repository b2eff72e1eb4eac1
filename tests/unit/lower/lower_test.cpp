#include "lower/lower.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ir/liveness.h"

namespace everypath {
namespace {

using ir::Opcode;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

std::unique_ptr<ir::Module> lowered(std::string_view text, const std::string& path = "test.py") {
  return lower_module(syntax::Source(path, text), Provenance::kProject);
}

std::vector<Opcode> opcodes_of(const ir::Code& code) {
  std::vector<Opcode> opcodes;
  for (const ir::Instruction& instruction : code.instructions)
    opcodes.push_back(instruction.opcode);
  return opcodes;
}

std::string fault_in(std::string_view text) {
  try {
    lowered(text);
  } catch (const syntax::SyntaxError& error) {
    return std::to_string(error.span().line) + ": " + error.message();
  }
  return "no fault";
}

auto named(const std::string& name) { return Field(&ir::Parameter::name, name); }

TEST(Lower, UsesBoundLocalsWithoutCopies) {
  const auto module = lowered("def f(a, b):\n  a = a + b * -1\n  return a\n");
  EXPECT_THAT(opcodes_of(*module->definitions.at(0).code),
              ElementsAre(Opcode::kBinary, Opcode::kBinary, Opcode::kReturn, Opcode::kReturn));
}

TEST(Lower, MarksEachStatementOnceAndLoopsAtTheirHead) {
  const auto module = lowered(
      "def f(n):\n  'doc'\n  while n:\n    try:\n      pass\n"
      "    finally:\n      n -= 1\n");
  const ir::Code& code = *module->definitions.at(0).code;
  std::vector<std::string> marked;
  for (ir::Address at = 0; at < code.instructions.size(); ++at) {
    if (code.instructions[at].starts_statement) {
      marked.push_back(code.statements.at(code.sites[at].statement).text);
    }
  }
  EXPECT_THAT(marked, ElementsAre("while n", "try", "pass", "n -= 1"));
  EXPECT_TRUE(code.instructions[code.loops.at(0).head].starts_statement);
}

TEST(Lower, RejectsWhatCPythonsSymbolTableRejects) {
  EXPECT_EQ(fault_in("def f():\n  nonlocal x\n"), "2: no binding for nonlocal 'x' found");
  EXPECT_THAT(fault_in("def f():\n  x\n  global x\n"), HasSubstr("3: name 'x' is used prior"));
  EXPECT_THAT(fault_in("def f(x):\n  global x\n"), HasSubstr("is parameter and global"));
  EXPECT_THAT(fault_in("[(x := 1) for x in y]\n"), HasSubstr("cannot rebind"));
}

TEST(Lower, SplitsClausesAndPassesTheVariablesThatTheyName) {
  const auto module = lowered("TOP = 1\ndef f(a, b):\n  '''post: a < TOP and _ == b'''\n");
  const std::vector<ir::Clause>& post = module->definitions.at(0).code->contract.post;
  ASSERT_EQ(post.size(), 2);
  EXPECT_EQ(post[0].text, "a < TOP");
  EXPECT_THAT(post[0].code->parameters, ElementsAre(named("a")));
  EXPECT_THAT(post[1].code->parameters, ElementsAre(named("_"), named("b")));
}

TEST(Lower, RejectsAnUnknownNameInAClause) {
  const std::string text = "def f(n):\n  # invariant: typo > 0\n  while n:\n    pass\n";
  EXPECT_EQ(lowered(text)->definitions[0].fault.value().message, "name 'typo' is not defined");
  EXPECT_FALSE(lowered("from m import *\n" + text)->definitions[0].fault);
}

TEST(Lower, ListsTheLastDefinitionOfEachName) {
  const auto module = lowered(
      "def f(): pass\ndef f(x): pass\nclass C:\n  @property\n  def p(self): pass\n"
      "  @p.setter\n  def p(self, value): pass\n");
  ASSERT_THAT(module->definitions,
              ElementsAre(Field(&ir::Definition::name, "f"), Field(&ir::Definition::name, "C.p"),
                          Field(&ir::Definition::name, "C.p.fset")));
  EXPECT_THAT(module->definitions[0].code->parameters, ElementsAre(named("x")));
  EXPECT_THAT(module->definitions[1].code->parameters, ElementsAre(named("self")));
  EXPECT_FALSE(module->has_top_level_code);
}

TEST(Lower, TakesExamplesFromDoctests) {
  const auto module = lowered("def f(a, b):\n  '''\n  >>> f([1], b=2)\n  '''\n");
  const std::vector<ir::Parameter>& parameters = module->definitions.at(0).code->parameters;
  EXPECT_THAT(parameters[0].examples, ElementsAre("[1]"));
  EXPECT_THAT(parameters[1].examples, ElementsAre("2"));
}

TEST(Lower, FindsTheInputsOfScripts) {
  const auto is_y = ElementsAre(Field(&ir::Input::name, "y"));
  EXPECT_THAT(lowered("y: int\nx: int = y\n", "test.minipy")->inputs, is_y);
  EXPECT_THAT(lowered("f(a) { a }\nf(y + 1)\n", "test.simpl")->inputs, is_y);
}

TEST(Liveness, FollowsHandlersAndInvariants) {
  const auto module = lowered(
      "def f(guard, stated, handled, overwritten):\n"
      "  try:\n    # invariant: stated\n    while guard:\n      overwritten = 1\n"
      "      g(overwritten)\n  except E:\n    return handled\n");
  const ir::Code& code = *module->definitions.at(0).code;
  std::vector<bool> live = ir::live_registers(code, code.loops.at(0).head);
  EXPECT_EQ(std::ranges::count(live, true), 3);
  live.resize(code.parameters.size());
  EXPECT_THAT(live, ElementsAre(true, true, true, false));
}

}  // namespace
}  // namespace everypath
