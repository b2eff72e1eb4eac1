// Annotations: left as text, evaluated where they stand, or evaluated on demand.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "lower/definitions/definitions.h"
#include "lower/expressions/expressions.h"
#include "support/python_rules.h"
#include "support/ranges.h"
#include "syntax/printers/printer.h"

namespace everypath::lowering {
namespace {

/// The last of `annotationlib.Format` that compiled code answers.
constexpr std::int64_t kLastNativeFormat = 2;

struct NamedAnnotation {
  std::string name;
  const ast::Expr* value;
};

/// In the order of CPython's dict, where the positional-only parameters come second.
std::vector<NamedAnnotation> annotations_of(const Unit& unit, const ast::FunctionDef& function) {
  using enum ParameterKind;
  std::vector<NamedAnnotation> found;
  const bool is_in_order = unit.module().python.has(rules::kAnnotationsInSourceOrder);
  for (const ParameterKind kind : {is_in_order ? kPositionalOnly : kPositionalOrKeyword,
                                   is_in_order ? kPositionalOrKeyword : kPositionalOnly,
                                   kVarPositional, kKeywordOnly, kVarKeyword}) {
    for (const ast::Parameter& parameter : function.parameters) {
      if (parameter.kind == kind && parameter.annotation)
        found.push_back({unit.mangled(parameter.name), &*parameter.annotation});
    }
  }
  if (function.returns) found.push_back({"return", &*function.returns});
  return found;
}

void put_item(Builder& builder, Operand dict, const std::string& key, Operand value) {
  builder.emit({.opcode = Opcode::kSetItem, .a = dict, .b = builder.text(key), .c = value});
}

Operand new_dict(Builder& builder) {
  return builder.emit({.opcode = Opcode::kMakeDict, .target = builder.temporary()});
}

std::string annotated_name(const Unit& unit, const ast::AnnAssign& assignment) {
  return unit.mangled(assignment.target.as<ast::Name>()->id);
}

/// The dict of those `assignments` that have been reached.
Operand evaluate_reached(Unit& unit, const std::vector<const ast::AnnAssign*>& assignments) {
  Builder& builder = unit.builder();
  const Operand dict = new_dict(builder);
  const Operand reached = unit.load(kReachedAnnotations, builder.temporary());
  for (std::size_t at = 0; at < assignments.size(); ++at) {
    const ast::AnnAssign& assignment = *assignments[at];
    if (!assignment.is_simple) continue;
    const Builder::Within within(builder, assignment.annotation->span);
    const Label skipped = builder.label();
    builder.jump_if(false,
                    builder.emit({.opcode = Opcode::kContains,
                                  .target = builder.temporary(),
                                  .a = reached,
                                  .b = builder.integer(static_cast<std::int64_t>(at))}),
                    skipped);
    put_item(builder, dict, annotated_name(unit, assignment),
             evaluate(unit, *assignment.annotation));
    builder.place(skipped);
  }
  return dict;
}

/// A class body has a cell for it, and a module a global.
Operand reached_annotations(Unit& unit) {
  Builder& builder = unit.builder();
  if (const std::optional<Register> cell = unit.cell_of(kReachedAnnotations)) {
    return builder.emit(
        {.opcode = Opcode::kLoadCell, .target = builder.temporary(), .a = Operand::in(*cell)});
  }
  return builder.emit({.opcode = Opcode::kLoadGlobal,
                       .target = builder.temporary(),
                       .index = builder.name(kReachedAnnotations)});
}

void defer_annotations(Unit& unit, const ast::Block& body) {
  Builder& builder = unit.builder();
  const Operand reached = builder.emit({.opcode = Opcode::kMakeSet, .target = builder.temporary()});
  const std::optional<Register> cell = unit.cell_of(kReachedAnnotations);
  if (cell) {
    builder.emit({.opcode = Opcode::kStoreCell, .a = Operand::in(*cell), .b = reached});
  } else {
    unit.store(kReachedAnnotations, reached);
  }
  const Operand annotate = make_evaluator(unit, "__annotate__", &body, [&](Unit& inner) {
    return evaluate_reached(inner, unit.deferred_annotations());
  });
  unit.store_implicitly(cell ? "__annotate_func__" : "__annotate__", annotate);
}

bool keeps_annotations(const Unit& unit) {
  using enum ir::Code::Kind;
  const ir::Code::Kind kind = unit.code().kind;
  return kind == kClassBody || kind == kSnippet ||
         (kind == kModule && !unit.module().is_model() &&
          unit.module().language == ir::Module::Language::kPython);
}

}  // namespace

bool postpones_annotations(const ast::Block& module) {
  return std::ranges::any_of(module, [](const ast::Stmt& statement) {
    const auto* import = statement.as<ast::ImportFrom>();
    return import && import->level == 0 && import->module == "__future__" &&
           contains(import->names, "annotations", &ast::ImportedName::name);
  });
}

Annotations annotations_in(const ir::Module& module) {
  if (module.postpones_annotations || module.is_model() ||
      module.language != ir::Module::Language::kPython)
    return Annotations::kNever;
  return module.python.has(rules::kDeferredAnnotations) ? Annotations::kOnDemand
                                                        : Annotations::kAtOnce;
}

Operand make_evaluator(Unit& unit, std::string name, const void* scope_key,
                       FunctionRef<Operand(Unit&)> lower_value) {
  Signature signature{.name = std::move(name),
                      .parameters = {{.name = ".format",
                                      .kind = ParameterKind::kPositionalOnly,
                                      .has_default = true}},
                      .is_annotation_scope = true};
  return make_function(
      unit, std::move(signature), unit.context().scopes.annotation_scope(scope_key),
      {unit.builder().integer(1)}, unit.builder().temporary(), [&](Unit& inner) {
        Builder& builder = inner.builder();
        const Label is_known = builder.label();
        builder.jump_if(false,
                        builder.emit({.opcode = Opcode::kCompare,
                                      .variant = static_cast<std::uint8_t>(CompareOp::kGreater),
                                      .target = builder.temporary(),
                                      .a = Operand::in(0),
                                      .b = builder.integer(kLastNativeFormat)}),
                        is_known);
        builder.fail("NotImplementedError");
        builder.place(is_known);
        builder.emit({.opcode = Opcode::kReturn, .a = lower_value(inner)});
      });
}

Operand evaluate_annotation(Unit& unit, const ast::Expr& annotation) {
  const auto* starred = annotation.as<ast::Starred>();
  if (!starred) return evaluate(unit, annotation);
  Builder& builder = unit.builder();
  const Register only = builder.temporary();
  builder.emit({.opcode = Opcode::kUnpack,
                .target = only,
                .a = evaluate(unit, *starred->value),
                .index = 1});
  return builder.item(only, Operand::in(only), 0);
}

Operand evaluate_annotations(Unit& unit, const ast::FunctionDef& function) {
  const Annotations mode = unit.context().scopes.annotations();
  if (mode == Annotations::kNever || !ast::is_annotated(function)) return {};
  if (mode == Annotations::kOnDemand) {
    return make_evaluator(unit, "__annotate__", &function.parameters, [&](Unit& inner) {
      const Operand dict = new_dict(inner.builder());
      for (const auto& [name, value] : annotations_of(inner, function))
        put_item(inner.builder(), dict, name, evaluate_annotation(inner, *value));
      return dict;
    });
  }
  Builder& builder = unit.builder();
  std::vector<Operand> flat;
  for (const auto& [name, value] : annotations_of(unit, function)) {
    flat.push_back(builder.text(name));
    flat.push_back(evaluate_annotation(unit, *value));
  }
  return builder.emit({.opcode = Opcode::kMakeTuple,
                       .target = builder.temporary(),
                       .list = builder.list(std::move(flat))});
}

void set_up_annotations(Unit& unit, const ast::Block& body) {
  if (!keeps_annotations(unit)) return;
  std::vector<const ast::AnnAssign*> assignments = annotated_assignments(body);
  if (assignments.empty()) return;
  Builder& builder = unit.builder();
  const Builder::Within within(builder, builder.span());
  if (unit.context().scopes.annotations() == Annotations::kOnDemand) {
    unit.deferred_annotations() = std::move(assignments);
    return defer_annotations(unit, body);
  }
  const Label exists = builder.label();
  if (unit.code().kind != ir::Code::Kind::kModule) {
    const Operand present = builder.runtime(builder.temporary(), "_native.look_up",
                                            {kNamespace, builder.text("__annotations__")});
    builder.jump(Opcode::kJumpIfBound, present, exists);
  }
  unit.store_implicitly("__annotations__", new_dict(builder));
  builder.place(exists);
}

void record_annotation(Unit& unit, const ast::AnnAssign& assignment) {
  if (!keeps_annotations(unit)) return;
  Builder& builder = unit.builder();
  const Annotations mode = unit.context().scopes.annotations();
  if (mode == Annotations::kOnDemand) {
    const auto& waiting = unit.deferred_annotations();
    const Operand number =
        builder.integer(std::ranges::find(waiting, &assignment) - waiting.begin());
    builder.runtime(kAbsent, "_native.set_add", {reached_annotations(unit), number});
    return;
  }
  const Operand value = mode == Annotations::kAtOnce
                            ? evaluate(unit, *assignment.annotation)
                            : builder.text(syntax::print(*assignment.annotation, '\''));
  if (!assignment.is_simple) return;
  put_item(builder, unit.load("__annotations__", builder.temporary()),
           annotated_name(unit, assignment), value);
}

}  // namespace everypath::lowering
