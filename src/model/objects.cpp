#include "model/objects.h"

#include <algorithm>

namespace everypath {

const Value* Attributes::find(Name name) const {
  const std::optional<std::size_t> at = position_of(name);
  return at && entries_[*at].value.is_bound() ? &entries_[*at].value : nullptr;
}

std::optional<std::size_t> Attributes::position_of(Name name) const {
  if (index_) {
    const auto found = index_->positions.find(name);
    if (found == index_->positions.end()) return std::nullopt;
    return found->second;
  }
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  if (found == entries_.end()) return std::nullopt;
  return static_cast<std::size_t>(found - entries_.begin());
}

void Attributes::set(Name name, Value value) {
  if (const std::optional<std::size_t> at = position_of(name)) {
    entries_[*at].value = std::move(value);
    return;
  }
  entries_.push_back({name, std::move(value)});
  extend_index();
}

void Attributes::erase(Name name) {
  const std::optional<std::size_t> at = position_of(name);
  if (!at) return;
  entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(*at));
  index_ = {};
  extend_index();
}

void Attributes::extend_index() {
  constexpr std::size_t kLongestScan = 48;
  if (entries_.size() <= kLongestScan) return;
  if (!index_) index_ = make_rc<Index>();
  auto& positions = index_.edit().positions;
  for (std::size_t at = positions.size(); at < entries_.size(); ++at) {
    positions.emplace(entries_[at].name, at);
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

void Module::for_each_value(ValueVisitor visit) const {
  globals.for_each_value(visit);
  visit(mapping);
}

void Function::for_each_value(ValueVisitor visit) const {
  visit(module);
  std::ranges::for_each(defaults, visit);
  std::ranges::for_each(cells, visit);
  visit(annotations);
  fields.for_each_value(visit);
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
  visit(function);
  fields.for_each_value(visit);
}

}  // namespace everypath
