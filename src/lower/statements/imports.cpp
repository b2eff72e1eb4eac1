// The two import statements, lazy or not.

#include <cstddef>
#include <string>
#include <utility>

#include "lower/definitions/definitions.h"
#include "lower/statements/statements.h"

namespace everypath::lowering {
namespace {

Operand import_module(Builder& builder, const std::string& name) {
  return builder.emit(
      {.opcode = Opcode::kImport, .target = builder.temporary(), .index = builder.name(name)});
}

/// What `import a.b.c` binds: `a`, or with an alias its attribute `b.c`.
Operand import_item(Builder& builder, const ast::ImportedName& item) {
  const Operand named = import_module(builder, item.name);
  std::size_t dot = item.name.find('.');
  if (dot == std::string::npos) return named;
  Operand module = import_module(builder, item.name.substr(0, dot));
  while (!item.alias.empty() && dot != std::string::npos) {
    const std::size_t start = dot + 1;
    dot = item.name.find('.', start);
    module = builder.emit({.opcode = Opcode::kImportFrom,
                           .target = builder.temporary(),
                           .a = module,
                           .index = builder.name(item.name.substr(start, dot - start))});
  }
  return module;
}

Operand import_name(Builder& builder, Operand module, const std::string& name) {
  return builder.emit({.opcode = Opcode::kImportFrom,
                       .target = name == "*" ? kAbsent : builder.temporary(),
                       .a = module,
                       .index = builder.name(name)});
}

/// Leaves the global `name` unbound, with a function that gives its value when it is first missed.
void bind_lazily(Unit& unit, const std::string& name, FunctionRef<Operand(Builder&)> import) {
  Builder& builder = unit.builder();
  const Scope nothing;
  const Operand importer = make_function(
      unit, {.name = "<lazy import>"}, nothing, {}, builder.temporary(), [&](Unit& inner) {
        inner.builder().emit({.opcode = Opcode::kReturn, .a = import(inner.builder())});
      });
  unit.context().bound_globals.insert(name);
  builder.runtime(kAbsent, "runtime.lazy_imports.postpone", {builder.text(name), importer});
}

/// Code that is compiled from text has no module of its own to keep such imports.
bool waits(const Unit& unit, bool is_lazy) {
  return is_lazy && unit.code().kind == ir::Code::Kind::kModule;
}

}  // namespace

void lower_import(Unit& unit, const ast::Import& statement) {
  for (const ast::ImportedName& item : statement.names) {
    const std::string name = item.bound_name();
    if (waits(unit, statement.is_lazy)) {
      bind_lazily(unit, name, [&](Builder& builder) { return import_item(builder, item); });
    } else {
      unit.store(name, import_item(unit.builder(), item));
    }
  }
}

void lower_import_from(Unit& unit, const ast::ImportFrom& statement) {
  const std::string source = std::string(statement.level, '.') + statement.module;
  if (source == "__future__") return;
  Builder& builder = unit.builder();
  const bool is_lazy = waits(unit, statement.is_lazy);
  const Operand module = is_lazy ? Operand() : import_module(builder, source);
  for (const ast::ImportedName& item : statement.names) {
    const std::string name = item.bound_name();
    if (is_lazy) {
      bind_lazily(unit, name, [&](Builder& inner) {
        return import_name(inner, import_module(inner, source), item.name);
      });
    } else if (name != "*") {
      unit.store(name, import_name(builder, module, unit.mangled(item.name)));
    } else if (unit.code().kind == ir::Code::Kind::kSnippet) {
      builder.runtime(kAbsent, "runtime.evaluation.import_into", {module, kNamespace});
    } else {
      import_name(builder, module, name);
    }
  }
}

}  // namespace everypath::lowering
