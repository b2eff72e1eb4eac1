#include "model/objects.h"

#include <algorithm>

#include "model/step.h"

namespace everypath {

const Value* Attributes::find(Name name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found != entries_.end() && found->value.is_bound() ? &found->value : nullptr;
}

void Attributes::set(Name name, Value value) {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  if (found == entries_.end()) {
    entries_.push_back({name, std::move(value)});
  } else {
    found->value = std::move(value);
  }
}

void Attributes::for_each_value(ValueVisitor visit) const {
  for (const Entry& entry : entries_) visit(entry.value);
}

Value make_opaque(std::string reason) {
  return {Kind::kOpaque, *make_rc<Opaque>(std::move(reason))};
}

Value make_method(Value callee, Value self) {
  return {Kind::kMethod, *make_rc<Method>(std::move(callee), std::move(self))};
}

void Function::for_each_value(ValueVisitor visit) const {
  visit(module);
  std::ranges::for_each(defaults, visit);
  std::ranges::for_each(cells, visit);
  attributes.for_each_value(visit);
}

void Alias::for_each_value(ValueVisitor visit) const {
  visit(origin);
  std::ranges::for_each(arguments, visit);
}

void Class::for_each_value(ValueVisitor visit) const {
  visit(metaclass);
  visit(body);
  std::ranges::for_each(ancestors, visit);
  attributes.for_each_value(visit);
}

void Instance::for_each_value(ValueVisitor visit) const {
  visit(type);
  visit(payload);
  attributes.for_each_value(visit);
}

void Generator::for_each_value(ValueVisitor visit) const {
  if (suspension) suspension->for_each_value(visit);
  visit(returned);
}

Value find_global(Step& step, const Value& module, Name name) {
  const auto& source = step.read<Module>(module);
  if (const Value* value = source.globals.find(name)) return *value;
  if (!source.is_prelude) return {};
  return step.find_in_prelude(fmt::format("stdlib.{}.{}", source.name, name.text()), name);
}

}  // namespace everypath
