#include "model/tables/hash_table.h"

#include <algorithm>
#include <utility>

namespace everypath {
namespace {

std::uint32_t number_of(const Place& place) {
  return static_cast<std::uint32_t>(place.at.immediate());
}

}  // namespace

void HashTable::for_each_value(ValueVisitor visit) const {
  if (symbolic_) symbolic_->for_each_value(visit);
  for (const Entry& listed : entries()) {
    visit(listed.key);
    visit(listed.value);
  }
}

void HashTable::for_each_candidate(std::optional<std::int64_t> hash,
                                   FunctionRef<bool(std::uint32_t)> visit) const {
  if (!hash) {
    for (auto number = static_cast<std::uint32_t>(first_); number < entries_.size(); ++number) {
      if (entries_[number].key.is_bound() && visit(number)) return;
    }
    return;
  }
  bool is_found = false;
  index_.find(*hash, [&](std::uint32_t number) { return is_found = visit(number); });
  for (const std::uint32_t number : unhashed_) is_found = is_found || visit(number);
}

std::optional<std::uint32_t> HashTable::next_entry(Kind kind, std::size_t& progress) const {
  if (kind != Kind::kDict && has_known_order()) {
    while (progress < index_.slots().size()) {
      const KeyIndex::Slot& slot = index_.slots()[progress++];
      if (slot.is_taken()) return slot.entry;
    }
    return std::nullopt;
  }
  for (progress = std::max(progress, first_); progress < entries_.size();) {
    if (entries_[progress++].key.is_bound()) return progress - 1;
  }
  return std::nullopt;
}

std::uint32_t HashTable::last_entry() const {
  return static_cast<std::uint32_t>(entries_.size() - 1);
}

std::uint32_t HashTable::entry_to_pop() {
  if (!has_known_order()) return last_entry();
  next_to_pop_ %= index_.slots().size();
  if (const auto number = next_entry(Kind::kSet, next_to_pop_)) return *number;
  next_to_pop_ = 0;
  return next_entry(Kind::kSet, next_to_pop_).value();
}

Value HashTable::key_at(Step& step, const Place& place) const {
  return place.is_symbolic ? symbolic_->key_at(step, place.at) : entries_[number_of(place)].key;
}

Value HashTable::value_at(Step& step, const Place& place) const {
  return place.is_symbolic ? symbolic_->value_at(step, place.at) : entries_[number_of(place)].value;
}

void HashTable::append(const Key& key, Value value) {
  const auto number = static_cast<std::uint32_t>(entries_.size());
  const bool is_reproducible = key.hash && key.is_reproducible;
  entries_.push_back({key.value, std::move(value), key.hash, is_reproducible});
  if (key.hash) {
    index_.insert(*key.hash, number);
  } else {
    unhashed_.push_back(number);
  }
  ++live_;
  ++revision_;
  has_custom_ |= key.is_custom;
  mirrors_cpython_ &= is_reproducible;
  // A key may be put into the slot that another has vacated.
  const bool takes_own_slot = is_reproducible && !has_lost_keys_;
  highest_hash_ =
      takes_own_slot ? std::max(highest_hash_, static_cast<std::uint64_t>(*key.hash)) : UINT64_MAX;
}

void HashTable::overwrite(const Place& place, Value value) {
  if (place.is_symbolic) {
    symbolic_->overwrite(place.at, std::move(value));
  } else {
    entries_[number_of(place)].value = std::move(value);
  }
}

void HashTable::remove(const Place& place) {
  ++revision_;
  has_lost_keys_ = true;
  if (place.is_symbolic) return symbolic_->remove(place.at);
  const std::uint32_t number = number_of(place);
  const Entry removed = std::exchange(entries_[number], {});
  if (removed.hash) {
    index_.erase(*removed.hash, number);
  } else {
    std::erase(unhashed_, number);
  }
  --live_;
  drop_removed_entries();
}

void HashTable::assign(const HashTable& other) {
  symbolic_ = other.symbolic_;
  entries_ = other.entries_;
  first_ = other.first_;
  live_ = other.live_;
  index_ = other.index_;
  unhashed_ = other.unhashed_;
  has_custom_ = other.has_custom_;
  mirrors_cpython_ = other.mirrors_cpython_ && (next_to_pop_ == 0 || mirrors_cpython_);
  has_lost_keys_ = other.has_lost_keys_;
  // `pop` goes on from where it was, which only the history tells.
  highest_hash_ = next_to_pop_ == 0 ? other.highest_hash_ : UINT64_MAX;
  ++revision_;
}

void HashTable::assign_alike(const HashTable& other) {
  const std::uint64_t revision = revision_;
  assign(other);
  revision_ = revision;
}

bool HashTable::has_known_order() const {
  return !symbolic_ && (mirrors_cpython_ || highest_hash_ < KeyIndex::least_capacity(live_));
}

void HashTable::drop_removed_entries() {
  while (!entries_.empty() && !entries_.back().key.is_bound()) entries_.pop_back();
  first_ = std::min(first_, entries_.size());
  while (first_ < entries_.size() && !entries_[first_].key.is_bound()) ++first_;
  // Renumbering visits all slots, so it waits until it frees as many entries.
  if (entries_.size() - live_ <= std::max(live_, index_.slots().size())) return;

  std::vector<std::uint32_t> numbers;
  std::uint32_t kept = 0;
  for (const Entry& listed : entries_) numbers.push_back(listed.key.is_bound() ? kept++ : kept);
  std::erase_if(entries_, [](const Entry& listed) { return !listed.key.is_bound(); });
  index_.renumber(numbers);
  for (std::uint32_t& number : unhashed_) number = numbers[number];
  first_ = 0;
}

}  // namespace everypath
