#include "model/objects.h"

#include <algorithm>
#include <bit>

namespace everypath {
namespace {

std::uint64_t extended_layout(std::uint64_t layout, Name name) {
  constexpr std::uint64_t kOddFactor = 0x9E3779B97F4A7C15;
  const std::uint64_t mixed = (layout ^ name.hash()) * kOddFactor;
  return (mixed ^ (mixed >> 32)) * kOddFactor;
}

}  // namespace

std::optional<std::size_t> Attributes::search(Name name) const {
  if (!index_) {
    const auto found = std::ranges::find(entries_, name, &Entry::name);
    if (found == entries_.end()) return std::nullopt;
    return static_cast<std::size_t>(found - entries_.begin());
  }
  const std::vector<std::uint32_t>& slots = index_->slots;
  for (std::size_t at = name.hash();; ++at) {
    const std::uint32_t slot = slots[at & (slots.size() - 1)];
    if (slot == 0) return std::nullopt;
    if (entries_[slot - 1].name == name) return slot - 1;
  }
}

void Attributes::set(Name name, Value value) {
  if (const std::optional<std::size_t> at = position_of(name)) {
    entries_[*at].value = std::move(value);
  } else {
    add(name, std::move(value));
  }
}

void Attributes::add(Name name, Value value) {
  constexpr std::size_t kFirstCapacity = 4;
  entries_.reserve(entries_.empty() ? kFirstCapacity : 0);
  entries_.push_back({name, std::move(value)});
  layout_ = extended_layout(layout_, name);
  const Filter bits = filter_for(name);
  filter_ = {filter_[0] | bits[0], filter_[1] | bits[1]};
  index_from(entries_.size() - 1);
}

void Attributes::erase(Name name) {
  const std::optional<std::size_t> at = position_of(name);
  if (!at) return;
  entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(*at));
  layout_ = kEmptyLayout;
  for (const Entry& entry : entries_) layout_ = extended_layout(layout_, entry.name);
  index_ = {};
  index_from(0);
}

void Attributes::index_from(std::size_t first) {
  constexpr std::size_t kLongestScan = 16;
  if (entries_.size() <= kLongestScan) return;
  if (!index_ || index_->slots.size() < 2 * entries_.size()) {
    index_ = make_rc<Index>();
    index_->slots.resize(std::bit_ceil(3 * entries_.size()));
    first = 0;
  }
  std::vector<std::uint32_t>& slots = index_.edit().slots;
  for (std::size_t position = first; position < entries_.size(); ++position) {
    std::size_t at = entries_[position].name.hash();
    while (slots[at & (slots.size() - 1)] != 0) ++at;
    slots[at & (slots.size() - 1)] = static_cast<std::uint32_t>(position + 1);
  }
}

void Attributes::for_each_value(ValueVisitor visit) const {
  for (const Entry& entry : entries_) visit(entry.value);
}

Value make_opaque(std::string reason) {
  return {Kind::kOpaque, *make_rc<Opaque>(std::move(reason))};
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
