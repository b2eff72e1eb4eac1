#include "lower/statements/statements.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <variant>

#include "lower/definitions/definitions.h"
#include "lower/expressions/expressions.h"
#include "support/override.h"
#include "syntax/printers/printer.h"
#include "syntax/walk.h"

namespace everypath::lowering {
namespace {

struct StatementLowering {
  Unit& unit;
  Builder& builder;

  void operator()(const ast::Pass& /*node*/) const {}
  void operator()(const ast::Global& /*node*/) const {}
  void operator()(const ast::Nonlocal& /*node*/) const {}
  void operator()(const ast::Break& /*node*/) const { leave(unit, Exit::kBreak); }
  void operator()(const ast::Continue& /*node*/) const { leave(unit, Exit::kContinue); }
  void operator()(const ast::AugAssign& node) const { lower_augmented_assignment(unit, node); }
  void operator()(const ast::If& node) const { lower_if(unit, node); }
  void operator()(const ast::While& node) const { lower_while(unit, node); }
  void operator()(const ast::For& node) const { lower_for(unit, node); }
  void operator()(const ast::Try& node) const { lower_try(unit, node); }
  void operator()(const ast::With& node) const { lower_with(unit, node); }
  void operator()(const ast::Match& node) const { lower_match(unit, node); }
  void operator()(const ast::FunctionDef& node) const { lower_function(unit, node); }
  void operator()(const ast::ClassDef& node) const { lower_class(unit, node); }
  void operator()(const ast::TypeAlias& node) const { lower_type_alias(unit, node); }
  void operator()(const ast::Havoc& node) const { lower_havoc(unit, node); }
  void operator()(const ast::MethodFrame& node) const { lower_method_frame(unit, node); }
  void operator()(const ast::LoopScope& node) const { lower_loop_scope(unit, node); }

  void operator()(const ast::ExprStmt& node) const {
    const Operand value = evaluate(unit, node.value);
    if (unit.context().displays_expressions && unit.code().kind == ir::Code::Kind::kSnippet)
      builder.runtime(kAbsent, "runtime.evaluation.display", {value});
  }

  void operator()(const ast::Assign& node) const {
    if (node.targets.size() == 1) {
      lower_assignment(unit, node.targets.front(), node.value);
      return;
    }
    const Operand value = evaluate_into(unit, node.value, builder.temporary());
    for (const ast::Expr& target : node.targets) assign(unit, target, value);
  }

  void operator()(const ast::AnnAssign& node) const {
    if (node.value) {
      lower_assignment(unit, node.target, *node.value);
    } else {
      for (const ast::Expr* part : ast::children(node.target)) evaluate(unit, *part);
    }
    record_annotation(unit, node);
  }

  void operator()(const ast::Delete& node) const {
    for (const ast::Expr& target : node.targets) lower_deletion(unit, target);
  }

  void operator()(const ast::Return& node) const {
    if (node.value && unit.code().kind == ir::Code::Kind::kAsyncGenerator)
      throw syntax::SyntaxError(builder.span(), "'return' with value in async generator");
    leave(unit, Exit::kReturn, node.value ? evaluate(unit, *node.value) : builder.none());
  }

  void operator()(const ast::Raise& node) const {
    const Operand exception = evaluate_optional(unit, node.exception);
    Operand cause = evaluate_optional(unit, node.cause);
    if (node.cause && !node.cause->is<ast::None>())
      cause = builder.runtime(builder.temporary(), "_native.instantiated", {cause});
    builder.emit({.opcode = Opcode::kRaise, .a = exception, .b = cause});
  }

  [[nodiscard]] Override<bool> enter_claim() const {
    return {unit.surroundings().in_claim, unit.module().language == ir::Module::Language::kMinipy};
  }

  void operator()(const ast::Assert& node) const {
    const Label holds = builder.label();
    {
      const Override<bool> claim = enter_claim();
      branch(unit, node.condition, true, holds);
    }
    builder.fail("AssertionError", evaluate_optional(unit, node.message));
    builder.place(holds);
  }

  void operator()(const ast::Assume& node) const {
    const Override<bool> claim = enter_claim();
    builder.emit({.opcode = Opcode::kAssume, .a = evaluate_truth(unit, node.condition)});
  }

  void operator()(const ast::Import& node) const { lower_import(unit, node); }
  void operator()(const ast::ImportFrom& node) const { lower_import_from(unit, node); }
};

std::string statement_text(const syntax::Source& source, const ast::Stmt& statement) {
  const Span span = ast::header_span(statement);
  // Printing drops the comments that a statement of several lines may hold.
  if (span.line != span.end_line && span == statement.span) {
    std::string printed = on_one_line(syntax::print(statement));
    return printed.erase(printed.find_last_not_of(' ') + 1);
  }
  return on_one_line(source.text_of(span));
}

}  // namespace

void lower_statement(Unit& unit, const ast::Stmt& statement) {
  Builder& builder = unit.builder();
  const Span span = ast::header_span(statement);
  const Builder::Within within(builder, span);
  const std::uint32_t outer = builder.begin_statement(
      span, unit.module().is_project() ? statement_text(*unit.context().source, statement) : "");
  // A loop's mark is on its head.
  if (!statement.is<ast::While>() && !statement.is<ast::For>()) builder.mark_statement();
  std::visit(StatementLowering{unit, builder}, statement.node);
  builder.end_statement(outer);
}

void lower_block(Unit& unit, std::span<const ast::Stmt> block) {
  for (const ast::Stmt& statement : block) lower_statement(unit, statement);
}

}  // namespace everypath::lowering
