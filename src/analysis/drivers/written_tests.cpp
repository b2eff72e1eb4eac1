#include "analysis/drivers/written_tests.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "syntax/parser.h"
#include "syntax/printers/printer.h"

namespace everypath {
namespace {

using ir::Opcode;

/// A comprehension can pass any number of tests in one statement.
constexpr std::size_t kMostTestsShown = 6;

bool is_comparison(const ir::Instruction& instruction) {
  return instruction.opcode == Opcode::kCompare || instruction.opcode == Opcode::kIs ||
         instruction.opcode == Opcode::kContains;
}

/// Patterns and handlers are lowered to comparisons that nobody wrote.
bool has_hidden_tests(std::string_view statement) {
  return statement.starts_with("match ") || statement.starts_with("case ") ||
         statement.starts_with("try") || statement.starts_with("except") ||
         statement.starts_with("with ") || statement.starts_with("async with ");
}

/// The link of `a < b < c` that the last comparison before `jump` computes.
std::size_t link_before(const ir::Code& code, ir::Address jump, std::size_t links) {
  std::size_t seen = 0;
  for (ir::Address at = 0; at < jump; ++at) {
    if (is_comparison(code.instructions[at]) && code.sites[at].span == code.sites[jump].span)
      ++seen;
  }
  // A `finally` is lowered once for each way out.
  return (seen + links - 1) % links;
}

std::string negation_of(const ast::Expr& test, const std::string& text) {
  const bool is_atom = test.is<ast::Name>() || test.is<ast::Call>() || test.is<ast::Attribute>() ||
                       test.is<ast::Subscript>();
  return is_atom ? "not " + text : fmt::format("not ({})", text);
}

}  // namespace

std::string TestsPassed::text() const { return fmt::format("{}", fmt::join(outcomes_, " and ")); }

WrittenTests::Wording WrittenTests::wording_at(const ir::Code& code, ir::Address jump) const {
  const ir::Site& site = code.sites[jump];
  const syntax::Source* source = workspace_.source_of(*code.module);
  if (!source || jump == 0 || site.statement == ir::kAbsent) return {};
  const ir::Instruction& producer = code.instructions[jump - 1];
  std::string text(source->text_of(site.span));
  if (code.module->language == ir::Module::Language::kSimpl) {
    std::ranges::replace(text, '\n', ' ');
    if (producer.opcode == Opcode::kHasType) return {};
    return {text, fmt::format("!({})", text)};
  }
  const bool is_test = is_comparison(producer) || producer.opcode == Opcode::kTruth ||
                       producer.opcode == Opcode::kNot;
  if (!is_test || code.sites[jump - 1].span != site.span ||
      has_hidden_tests(code.statements[site.statement].text)) {
    return {};
  }
  ast::Expr test;
  try {
    test = syntax::parse_expression(text);
  } catch (const syntax::SyntaxError&) {
    return {};
  }
  if (site.span.line != site.span.end_line) text = syntax::print(test);
  const auto* chain = test.as<ast::Compare>();
  if (!chain) {
    const bool is_loose =
        test.is<ast::Logical>() || test.is<ast::Conditional>() || test.is<ast::Walrus>();
    return {is_loose ? fmt::format("({})", text) : text, negation_of(test, text)};
  }

  const std::size_t link = link_before(code, jump, chain->ops.size());
  const auto link_with = [&](ast::CompareOp op) {
    return syntax::print(ast::Expr(
        test.span, ast::Compare{{op}, {chain->operands[link], chain->operands[link + 1]}}));
  };
  using enum ast::CompareOp;
  const ast::CompareOp op = chain->ops[link];
  if (op < kIs) {
    if (chain->ops.size() > 1) text = link_with(op);
    return {text, negation_of(test, text)};
  }
  const std::string positive = link_with(op < kIn ? kIs : kIn);
  const std::string negative = link_with(op < kIn ? kIsNot : kNotIn);
  if (producer.opcode == Opcode::kNot) return {negative, positive};
  return {positive, negative, op == kIsNot || op == kNotIn};
}

bool WrittenTests::add_jump(const Frame& frame, bool is_taken, TestsPassed& passed) {
  const ir::Instruction& jump = frame.instruction();
  if (jump.opcode != Opcode::kJumpIfTrue && jump.opcode != Opcode::kJumpIfFalse) return false;
  auto known = known_.find(&jump);
  if (known == known_.end())
    known = known_.emplace(&jump, wording_at(frame.code(), frame.at)).first;
  const Wording& wording = known->second;
  // The value of a chain that has stopped short is tested again, after its last link.
  if (wording.when_true.empty() || passed.failed_ == frame.site().span) return false;

  const bool operand = is_taken == (jump.opcode == Opcode::kJumpIfTrue);
  passed.failed_ = operand != wording.is_inverted ? Span() : frame.site().span;
  std::vector<std::string>& outcomes = passed.outcomes_;
  const std::string& outcome = operand ? wording.when_true : wording.when_false;
  const bool is_repeated = std::ranges::any_of(outcomes, [&](const std::string& earlier) {
    return earlier == wording.when_true || earlier == wording.when_false;
  });
  // In a comprehension, the names mean something else each time.
  if (is_repeated || outcomes.size() >= kMostTestsShown) {
    if (outcomes.back() != "…") outcomes.emplace_back("…");
  } else {
    outcomes.push_back(outcome);
  }
  return true;
}

}  // namespace everypath
