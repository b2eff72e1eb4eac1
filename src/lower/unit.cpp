#include "lower/unit.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/python_rules.h"

namespace everypath::lowering {
namespace {

std::vector<std::string> in_order_of_appearance(const Scope& scope) {
  std::vector<std::string> names;
  for (const auto& [name, rank] : scope.bound) names.push_back(name);
  std::ranges::sort(names, {}, [&](const std::string& name) { return scope.bound.at(name); });
  return names;
}

}  // namespace

Unit::Unit(Context& context, ir::Code& code, const Scope& scope, const Unit* parent,
           Surroundings surroundings)
    : context_(context),
      code_(code),
      scope_(scope),
      surroundings_(std::move(surroundings)),
      builder_(code) {
  code.module = &context.module;
  declare_parameters();
  if (parent) declare_captured(*parent);
  if (parent && scope.sees_class)
    seen_class_ = parent->is_class() ? &parent->scope_ : parent->seen_class_;
  declare_locals();
}

void Unit::declare_parameters() {
  for (const ir::Parameter& parameter : code_.parameters) {
    declare(parameter.name);
    // A clause may name a variable that is unbound where it is checked.
    if (code_.kind != ir::Code::Kind::kClause) builder_.note_bound(locals_[parameter.name].slot);
  }
}

void Unit::declare_captured(const Unit& parent) {
  for (const std::string& id : scope_.free) {
    const std::optional<Register> cell = parent.cell_of(id);
    if (!cell) continue;
    const Register slot = builder_.variable();
    closure_.push_back(Operand::in(*cell));
    captured_[id] = {Binding::Kind::kCell, slot};
    code_.variables.push_back({.name = id, .slot = slot, .in_cell = true, .captured = true});
  }
  code_.captured_count = static_cast<std::uint32_t>(closure_.size());
  for (const auto& [id, span] : scope_.nonlocals) {
    if (captured_.contains(id)) continue;
    throw syntax::SyntaxError(span, fmt::format("no binding for nonlocal '{}' found", id));
  }
}

void Unit::declare_locals() {
  if (is_class()) {
    for (const std::string_view cell : {kClassCell, kNamespaceCell, kReachedAnnotations}) {
      if (scope_.captured.contains(cell)) declare(std::string(cell));
    }
  } else if (code_.kind != ir::Code::Kind::kModule && !has_namespace()) {
    for (const std::string& id : in_order_of_appearance(scope_)) {
      if (!locals_.contains(id)) declare(id);
    }
    if (scope_.introspects) {
      code_.locals = builder_.variable();
      builder_.emit({.opcode = Opcode::kMakeDict, .target = code_.locals});
    }
  }
  for (const auto& [id, binding] : locals_) {
    if (binding.kind != Binding::Kind::kCell) continue;
    const bool is_parameter = binding.slot < code_.parameters.size();
    make_cell(binding.slot, is_parameter ? Operand::in(binding.slot) : Operand());
  }
}

void Unit::declare(const std::string& id) {
  const Register slot = builder_.variable();
  const bool in_cell = scope_.captured.contains(id);
  locals_[id] = {in_cell ? Binding::Kind::kCell : Binding::Kind::kRegister, slot};
  const bool is_made_up = id.starts_with('.');
  if (!is_made_up) code_.variables.push_back({.name = id, .slot = slot, .in_cell = in_cell});
}

void Unit::make_cell(Register slot, Operand value) {
  builder_.emit({.opcode = Opcode::kMakeCell, .target = slot, .a = value});
}

void Unit::enter_comprehension(const Scope& inner) {
  Bindings& bindings = comprehensions_.emplace_back();
  for (const auto& [id, rank] : inner.bound) {
    const Register slot = builder_.temporary();
    if (inner.captured.contains(id)) {
      bindings[id] = {Binding::Kind::kCell, slot};
      make_cell(slot, {});
    } else {
      bindings[id] = {Binding::Kind::kRegister, slot};
      builder_.emit({.opcode = Opcode::kClear, .target = slot});
    }
  }
}

void Unit::leave_comprehension(const Scope& inner, ir::Address begin) {
  if (inner.introspects)
    code_.inlined_scopes.push_back({begin, builder_.here(), visible_in_comprehension(inner)});
  comprehensions_.pop_back();
}

std::vector<ir::Variable> Unit::visible_in_comprehension(const Scope& inner) const {
  // Until CPython inlined them too, one had only those outer variables that it names.
  const bool sees_all = context_.module.python.has(rules::kInlinedComprehensions);
  std::vector<ir::Variable> visible;
  const auto add = [&](const Bindings& bindings) {
    for (const auto& [id, binding] : bindings) {
      const bool is_seen = sees_all || inner.bound.contains(id) || inner.free.contains(id);
      if (is_seen && !id.starts_with('.'))
        visible.push_back({id, binding.slot, binding.kind == Binding::Kind::kCell});
    }
  };
  add(captured_);
  add(locals_);
  std::ranges::for_each(comprehensions_, add);
  return visible;
}

std::optional<Binding> Unit::in_comprehensions(std::string_view id) const {
  for (auto layer = comprehensions_.rbegin(); layer != comprehensions_.rend(); ++layer) {
    if (const auto found = layer->find(id); found != layer->end()) return found->second;
  }
  return std::nullopt;
}

std::optional<Register> Unit::cell_of(std::string_view id) const {
  std::optional<Binding> binding = in_comprehensions(id);
  for (const Bindings* bindings : {&locals_, &captured_}) {
    const auto found = bindings->find(id);
    if (!binding && found != bindings->end()) binding = found->second;
  }
  if (binding && binding->kind == Binding::Kind::kCell) return binding->slot;
  return std::nullopt;
}

bool Unit::sees_own_namespace() const {
  if (!in_comprehension()) return has_namespace();
  return code_.kind == ir::Code::Kind::kSnippet &&
         context_.module.python.has(rules::kInlinedComprehensions);
}

Binding Unit::resolve(std::string_view name) const {
  const std::string id = mangled(name);
  if (const std::optional<Binding> binding = in_comprehensions(id)) return *binding;
  if (sees_own_namespace()) {
    if (scope_.bound.contains(id)) return {Binding::Kind::kNamespace};
    if (scope_.globals.contains(id)) return {};
  } else if (const auto local = locals_.find(id); local != locals_.end()) {
    return local->second;
  }
  const auto found = captured_.find(id);
  return found == captured_.end() ? Binding() : found->second;
}

Register Unit::register_of(std::string_view name) const {
  const Binding binding = resolve(name);
  return binding.kind == Binding::Kind::kRegister ? binding.slot : kAbsent;
}

Register Unit::steady_register(std::string_view name) const {
  const std::string id = mangled(name);
  const Register slot = register_of(name);
  if (in_comprehensions(id)) return slot;
  const bool may_change = scope_.deleted.contains(id) || scope_.walrus.contains(id);
  return builder_.is_bound(slot) && !may_change ? slot : kAbsent;
}

Operand Unit::load(std::string_view name, Register target) {
  const Binding binding = resolve(name);
  const std::string id = mangled(name);
  if (in_comprehensions(id)) return load_from(binding, id, target);
  // A namespace may hold names that the text does not bind.
  if (sees_own_namespace() && !scope_.globals.contains(id))
    return load_from_namespace(kNamespace, binding, id, target);
  if (!seen_class_ || locals_.contains(id) || id == kReachedAnnotations)
    return load_from(binding, id, target);
  if (seen_class_->globals.contains(id)) return load_global(id, target);
  const Operand names = load_from(resolve(kNamespaceCell), id, builder_.temporary());
  return load_from_namespace(names, seen_class_->bound.contains(id) ? Binding() : binding, id,
                             target);
}

Operand Unit::load_from(Binding binding, const std::string& id, Register target) {
  switch (binding.kind) {
    case Binding::Kind::kRegister:
      builder_.note_bound(binding.slot);
      return builder_.emit(
          {.opcode = Opcode::kMove, .target = target, .a = Operand::in(binding.slot)});
    case Binding::Kind::kCell:
      return builder_.emit(
          {.opcode = Opcode::kLoadCell, .target = target, .a = Operand::in(binding.slot)});
    case Binding::Kind::kNamespace:
    case Binding::Kind::kGlobal:
      break;
  }
  return load_global(id, target);
}

Operand Unit::load_global(const std::string& id, Register target) {
  if (surroundings_.in_clause) {
    context_.globals_in_clauses.emplace_back(id, builder_.span());
  } else if (code_.kind == ir::Code::Kind::kModule) {
    context_.read_at_top_level.insert(id);
  }
  return builder_.emit(
      {.opcode = Opcode::kLoadGlobal, .target = target, .index = builder_.name(id)});
}

void Unit::jump_if_in_namespace(const std::string& id, bool when, Label label) {
  const Operand present = builder_.emit({.opcode = Opcode::kContains,
                                         .target = builder_.temporary(),
                                         .a = kNamespace,
                                         .b = builder_.text(id)});
  builder_.jump_if(when, present, label);
}

Operand Unit::load_from_namespace(Operand names, Binding otherwise, const std::string& id,
                                  Register target) {
  const Label done = builder_.label();
  const Operand found =
      builder_.runtime(builder_.scratch(target), "_native.look_up", {names, builder_.text(id)});
  builder_.jump(Opcode::kJumpIfBound, found, done);
  load_from(otherwise, id, found.index());
  builder_.place(done);
  return builder_.move(target, found);
}

void Unit::store(std::string_view name, Operand value) {
  const Binding binding = resolve(name);
  const std::string id = mangled(name);
  switch (binding.kind) {
    case Binding::Kind::kRegister:
      builder_.move(binding.slot, value);
      break;
    case Binding::Kind::kCell:
      builder_.emit({.opcode = Opcode::kStoreCell, .a = Operand::in(binding.slot), .b = value});
      break;
    case Binding::Kind::kNamespace:
      builder_.emit(
          {.opcode = Opcode::kSetItem, .a = kNamespace, .b = builder_.text(id), .c = value});
      break;
    case Binding::Kind::kGlobal:
      context_.bound_globals.insert(id);
      builder_.emit({.opcode = Opcode::kStoreGlobal, .a = value, .index = builder_.name(id)});
      break;
  }
}

void Unit::store_implicitly(std::string_view name, Operand value) {
  if (!has_namespace()) return store(name, value);
  builder_.emit(
      {.opcode = Opcode::kSetItem, .a = kNamespace, .b = builder_.text(name), .c = value});
}

void Unit::erase(std::string_view name) {
  const Binding binding = resolve(name);
  const std::string id = mangled(name);
  switch (binding.kind) {
    case Binding::Kind::kRegister:
      load(name, builder_.temporary());
      builder_.emit({.opcode = Opcode::kClear, .target = binding.slot});
      break;
    case Binding::Kind::kCell:
      load(name, builder_.temporary());
      builder_.emit({.opcode = Opcode::kStoreCell, .a = Operand::in(binding.slot)});
      break;
    case Binding::Kind::kNamespace: {
      const Label present = builder_.label();
      jump_if_in_namespace(id, true, present);
      builder_.fail("NameError", builder_.text(fmt::format("name '{}' is not defined", id)));
      builder_.place(present);
      builder_.emit({.opcode = Opcode::kDeleteItem, .a = kNamespace, .b = builder_.text(id)});
      break;
    }
    case Binding::Kind::kGlobal:
      context_.bound_globals.insert(id);
      builder_.emit({.opcode = Opcode::kDeleteGlobal, .index = builder_.name(id)});
      break;
  }
}

}  // namespace everypath::lowering
