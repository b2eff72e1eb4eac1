#include "analysis/inputs/types/annotation_scopes.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/inputs/attempt.h"
#include "analysis/inputs/effects/side_effects.h"
#include "analysis/inputs/types/class_scope.h"
#include "environment/files.h"
#include "explore/search.h"
#include "machine/importing/modules.h"
#include "model/builtins.h"
#include "model/classes/hierarchy.h"
#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "model/unknown.h"
#include "support/override.h"
#include "support/ranges.h"
#include "syntax/parser.h"
#include "syntax/printers/printer.h"

namespace everypath {
namespace {

using Statements = std::multimap<std::string, std::string, std::less<>>;

bool is_type_like(Machine& machine, const Value& value) {
  if (is_type(value) || value.is(Kind::kAlias)) return true;
  if (!value.is(Kind::kInstance) || is_unknown(machine, value)) return false;
  const Value home = find_in_type(machine, class_of(machine, value), "__module__");
  return text_in(home).starts_with("typing");
}

/// The class in whose body an annotation stands, and what that had bound by then if it is known.
struct Surrounding {
  Value type;
  std::optional<BindingOrder> order;
};

Surrounding surrounding_of(Machine& machine, const AnnotationScope& scope) {
  for (const Value& type :
       scope.method ? resolution_order(machine, scope.owner) : std::vector{scope.owner}) {
    if (!type.is(Kind::kClass) || !machine.read<Class>(type).body.is_bound()) continue;
    const ir::Code& body = *machine.read<Function>(machine.read<Class>(type).body).routine->code;
    const std::optional<ir::Address> place =
        scope.method ? place_of_method(body, *scope.method) : place_of_field(body, scope.field);
    if (place) return {type, binding_order(body, *place)};
  }
  return {scope.owner, std::nullopt};
}

void add_binding_statement(const ast::Stmt& statement, Statements& statements) {
  const auto add = [&](const std::string& name) {
    statements.emplace(name, syntax::print(statement));
  };
  const auto add_target = [&](const ast::Expr& target) {
    if (target.is<ast::Name>()) add(syntax::print(target));
  };
  // Each name is imported on its own, since another may be missing or dear.
  const auto add_imports = [&](const std::vector<ast::ImportedName>& names,
                               const std::string& from) {
    for (const ast::ImportedName& each : names) {
      statements.emplace(each.bound_name(),
                         fmt::format("{}import {}{}{}\n", from, each.name,
                                     each.alias.empty() ? "" : " as ", each.alias));
    }
  };
  if (const auto* plain = statement.as<ast::Import>()) add_imports(plain->names, "");
  if (const auto* from = statement.as<ast::ImportFrom>())
    add_imports(from->names,
                fmt::format("from {}{} ", std::string(from->level, '.'), from->module));
  if (const auto* assignment = statement.as<ast::Assign>())
    std::ranges::for_each(assignment->targets, add_target);
  if (const auto* declared = statement.as<ast::AnnAssign>()) add_target(declared->target);
  if (const auto* alias = statement.as<ast::TypeAlias>()) add(alias->name);
  if (const auto* type = statement.as<ast::ClassDef>()) add(type->name);
}

/// `is_checked` if only a type checker reads the block.
void add_checked_statements(const ast::Block& block, bool is_checked, Statements& statements) {
  for (const ast::Stmt& statement : block) {
    if (const auto* branch = statement.as<ast::If>()) {
      const std::string test = syntax::print(branch->condition);
      const bool is_guard = test.ends_with("TYPE_CHECKING") || test == "False" || test == "MYPY";
      const bool is_negated = is_guard && test.starts_with("not ");
      add_checked_statements(branch->body, is_checked || (is_guard && !is_negated), statements);
      add_checked_statements(branch->orelse, is_checked || is_negated, statements);
    } else if (const auto* attempt = statement.as<ast::Try>()) {
      add_checked_statements(attempt->body, is_checked, statements);
    } else if (is_checked) {
      add_binding_statement(statement, statements);
    }
  }
}

std::vector<std::string> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  int depth = 0;
  char quote = 0;
  for (const char letter : text) {
    if (letter == '\'' || letter == '"')
      quote = quote == letter ? '\0' : quote != 0 ? quote : letter;
    if (quote == 0)
      depth += (letter == '[' || letter == '(' ? 1 : 0) - (letter == ']' || letter == ')' ? 1 : 0);
    if (letter == separator && depth == 0 && quote == 0) {
      parts.emplace_back();
    } else if (letter != ' ' || !parts.back().empty()) {
      parts.back() += letter;
    }
  }
  std::erase(parts, "");
  return parts;
}

void add_globals_read(const ir::Code& code, std::vector<std::string>& names) {
  for (const ir::Instruction& instruction : code.instructions) {
    if (instruction.opcode == ir::Opcode::kLoadGlobal)
      names.push_back(code.names[instruction.index]);
  }
  for (const auto& child : code.children) {
    if (child->kind == ir::Code::Kind::kClassBody) add_globals_read(*child, names);
  }
}

}  // namespace

std::vector<std::string> options_written_in(std::string_view annotation) {
  const std::size_t opening = annotation.find('[');
  const std::string_view head = annotation.substr(0, opening);
  const bool is_optional = head.ends_with("Optional");
  std::vector<std::string> options = split_outside_brackets(annotation, '|');
  if (options.size() > 1) return options;
  if (opening == std::string_view::npos || (!is_optional && !head.ends_with("Union"))) return {};
  options =
      split_outside_brackets(annotation.substr(opening + 1, annotation.size() - opening - 2), ',');
  if (is_optional) options.emplace_back("None");
  return options;
}

std::vector<NamedValue> AnnotationScopes::names_from_class(const AnnotationScope& scope) {
  if (!scope.owner.is_bound()) return {};
  const auto [type, order] = surrounding_of(machine_, scope);
  const Attributes attributes = machine_.read<Class>(type).attributes;
  std::vector<NamedValue> names;
  for (const auto& [text, when] : order.value_or(BindingOrder())) {
    if (when != Bound::kOnBothSides) continue;
    const Name name = machine_.intern(text);
    const Value* last = attributes.find(name);
    // A property and its setter share a name, which is often that of their type.
    const bool is_property = last && is_exactly(class_of(machine_, *last), property_type());
    if (!is_property) names.push_back({name.text(), Value()});
  }
  for (const Attributes::Entry& entry : attributes.entries()) {
    const std::string_view name = entry.name.text();
    if (!is_type_like(machine_, entry.value) || contains(names, name, &NamedValue::name)) {
      continue;
    }
    if (order && order->contains(name) && order->find(name)->second == Bound::kBefore) {
      names.push_back({name, entry.value});
      continue;
    }
    const Value* global = machine_.read<Module>(scope.module).globals.find(entry.name);
    const Value outer =
        global ? *global : attempt(session_, [&] { return session_.evaluate(name, scope.module); });
    if (!outer.is_bound()) {
      names.push_back({name, entry.value});  // a forward reference
    } else if (!order && !same(outer, entry.value)) {
      names.push_back({name, Value()});
    }
  }
  return names;
}

void AnnotationScopes::add_type_parameters(const AnnotationScope& scope,
                                           std::vector<NamedValue>& names) {
  const auto add_those_in = [&](const Value* parameters) {
    if (!parameters || !parameters->is(Kind::kTuple)) return;
    for (const Value& parameter : items_of(machine_, *parameters).enumerate(machine_)) {
      const Value name =
          attempt(session_, [&] { return get_attribute(machine_, parameter, "__name__"); });
      if (!name.is(Kind::kStr)) continue;
      const std::string_view text = name_in(machine_, name, "name").text();
      if (!contains(names, text, &NamedValue::name)) names.push_back({text, parameter});
    }
  };
  if (scope.function.is_bound())
    add_those_in(machine_.read<Function>(scope.function).fields.find("__type_params__"));
  const Value type = scope.owner.is_bound() ? surrounding_of(machine_, scope).type : Value();
  if (type.is(Kind::kClass))
    add_those_in(machine_.read<Class>(type).attributes.find("__type_params__"));
}

const LoadedFile* AnnotationScopes::stub_file(const ir::Module& code) const {
  if (!code.path.ends_with(".py") || !environment::is_file(code.path + 'i')) return nullptr;
  const LoadedFile& file = session_.workspace.file(code.path + 'i');
  return file.code ? &file : nullptr;
}

const ir::Code* AnnotationScopes::stub_of(const ir::Code& function) const {
  const LoadedFile* file = stub_file(*function.module);
  if (!file) return nullptr;
  // Of several overloads, none has all the types.
  const std::vector<ir::Definition>& all = file->code->definitions;
  const auto found = std::ranges::find(all, function.qualified_name, &ir::Definition::name);
  return found == all.end() ? nullptr : found->code;
}

std::vector<Value> AnnotationScopes::modules() const {
  std::vector<Value> made;
  for (const auto& [code, checked] : checked_) made.push_back(checked.module);
  return made;
}

AnnotationScopes::CheckedModule& AnnotationScopes::checked_module(const Value& module) {
  const ir::Module& code = *machine_.read<Module>(module).top_level->code->module;
  const auto [entry, is_new] = checked_.try_emplace(&code);
  CheckedModule& checked = entry->second;
  if (!is_new) return checked;
  checked.module = machine_.allocate(Kind::kModule, machine_.read<Module>(module).clone());
  if (code.language != ir::Module::Language::kPython) return checked;
  if (const syntax::Source* source = session_.workspace.source_of(code))
    checked.statements = *session_.workspace.shared<Statements>(
        fmt::format("checked {}", static_cast<const void*>(source)), [&] {
          auto found = std::make_shared<Statements>();
          add_checked_statements(syntax::parse_module(*source).body, false, *found);
          return found;
        });
  if (const LoadedFile* stub = stub_file(code))
    add_checked_statements(syntax::parse_module(*stub->source).body, true, checked.statements);
  return checked;
}

bool AnnotationScopes::lacks(const Value& module, const std::string& name) const {
  const Name interned = machine_.intern(name);
  return !machine_.read<Module>(module).globals.find(interned) &&
         !find_builtin(machine_, interned).is_bound();
}

void AnnotationScopes::run_statements(const ir::Code& code, const Value& module) {
  const Override reading(session_.is_reading_annotations, true);
  State scratch = machine_.snapshot();
  const Ending ending = perform(machine_, scratch, [&] {
    return machine_.push(make_rc<Frame>(machine_.link(code), module));
  });
  if (ending.is(Ending::Kind::kNormal)) machine_.state().heap = scratch.heap;
}

/// The text in an alias from another module has that module's names, and so may an import of
/// something that only a type checker finds there.
void AnnotationScopes::borrow(const std::string& name, CheckedModule& checked) {
  if (!borrowing_.insert(name).second) return;
  Value found;
  for (const Value& module : project_modules(machine_)) {
    if (!is_intact(machine_, module) || !machine_.read<Module>(module).top_level) continue;
    const ir::Module& code = *machine_.read<Module>(module).top_level->code->module;
    const syntax::Source* source = session_.workspace.source_of(code);
    if (!source || source->text().find(name) == std::string::npos) continue;
    CheckedModule& other = checked_module(module);
    if (other.statements.contains(name)) provide_names(*session_.lower(name, code).code, other);
    const Value* value = machine_.read<Module>(other.module).globals.find(machine_.intern(name));
    if (!value) continue;
    const bool is_ambiguous = found.is_bound() && !same(found, *value);
    found = is_ambiguous ? Value() : *value;
    if (is_ambiguous) break;
  }
  borrowing_.erase(name);
  if (found.is_bound())
    machine_.edit<Module>(checked.module).globals.set(machine_.intern(name), found);
}

void AnnotationScopes::provide_names(const ir::Code& code, CheckedModule& checked) {
  std::vector<std::string> needed;
  add_globals_read(code, needed);
  for (const std::string& name : needed) {
    if (!lacks(checked.module, name)) continue;
    std::vector<std::string> ways;
    for (auto way = checked.statements.find(name); way != checked.statements.end();
         way = checked.statements.find(name)) {
      ways.push_back(std::move(checked.statements.extract(way).mapped()));
    }
    // `--input` may name these without an import.
    ways.push_back(fmt::format("from typing import {}\n", name));
    for (const std::string& text : ways) {
      const ir::Code* statement = session_.lower_statements(text, *code.module);
      if (!statement || !lacks(checked.module, name)) continue;
      provide_names(*statement, checked);
      run_statements(*statement, checked.module);
    }
    if (lacks(checked.module, name)) borrow(name, checked);
  }
}

Value AnnotationScopes::evaluate(std::string_view text, const AnnotationScope& scope,
                                 std::string& why) {
  std::vector<NamedValue> names = names_from_class(scope);
  add_type_parameters(scope, names);
  const auto in_module = [&](const Value& module) {
    return attempt(session_, [&] { return session_.evaluate(text, module, names); }, &why);
  };
  if (Value value = in_module(scope.module); value.is_bound()) return value;
  for (const NamedValue& named : names) {
    if (named.value.is_bound() || text.find(named.name) == std::string_view::npos) continue;
    why = fmt::format("the name {} has more than one meaning", named.name);
    return {};
  }
  CheckedModule& checked = checked_module(scope.module);
  try {
    const ir::Module& code = *machine_.read<Module>(scope.module).top_level->code->module;
    provide_names(*session_.lower(text, code).code, checked);
  } catch (const syntax::SyntaxError&) {
    return {};
  }
  return in_module(checked.module);
}

}  // namespace everypath
