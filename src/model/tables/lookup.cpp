#include "model/tables/lookup.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "model/accidents.h"
#include "model/errors/exceptions.h"
#include "model/operations.h"
#include "model/tables/key_trie.h"
#include "model/type.h"

namespace everypath {

Lookup::Lookup(Step& step, Value table, const Value& key)
    : step_(step),
      table_(std::move(table)),
      key_(as_key(step, key)),
      needs_python_(key_.is_custom) {
  if (!needs_python_ && !key_.hash)
    trie_ = KeyTrie::for_key(step, step.read<HashTable>(table_), key_.value);
  if (trie_) return;
  needs_python_ = needs_python_ || !match_listed_entries();
  const bool is_found = matches_.size() == 1 && matches_[0].holds.is_true();
  if (!needs_python_ && !is_found) match_symbolic_entries();
}

Bool Lookup::is_present() const {
  if (trie_) return trie_->is_present(step_);
  if (matches_.size() == 1) return matches_[0].holds;
  std::vector<Bool> conditions;
  for (const Match& match : matches_) conditions.push_back(match.holds);
  return conditions.empty() ? Bool(false) : disjunction(conditions);
}

std::optional<Bool> Lookup::has_value(const Value& wanted) const {
  Bool has_it = false;
  for (const Match& match : matches()) {
    const Value value = table().value_at(step_, match.place);
    // A container may hold this very dict, and only Python code has a bound on recursion.
    const bool may_recurse = value.kind() > Kind::kBytes && wanted.kind() > Kind::kBytes;
    if (may_recurse && !same(value, wanted)) return std::nullopt;
    const std::optional<Bool> alike = equal_items(step_, value, wanted);
    if (!alike) return std::nullopt;
    has_it = has_it || (match.holds && *alike);
  }
  return has_it;
}

Value Lookup::value_or(const Value& otherwise) const {
  if (otherwise.is_integral() || otherwise.is(Kind::kFloat)) {
    const SymbolicEntries* symbolic = table().symbolic();
    const bool can_merge = !symbolic || symbolic->place().part(1).type().kind == otherwise.kind();
    if (auto merged = can_merge ? merged_value(otherwise) : std::nullopt) return *merged;
  }
  if (!step_.decide(is_present())) return otherwise;
  const bool is_listed = trie_ || (matches_.size() > 1 && !matches_.back().place.is_symbolic);
  if (auto merged = is_listed ? merged_value(std::nullopt) : std::nullopt) return *merged;
  return table().value_at(step_, decide_place());
}

void Lookup::store(const Value& value) const {
  if (!step_.decide(is_present())) {
    step_.edit<HashTable>(table_).append(key_, value);
  } else if (value.is_bound() && !overwrite_without_fork(value)) {
    const Place place = decide_place();
    step_.edit<HashTable>(table_).overwrite(place, value);
  }
}

Value Lookup::take() const {
  if (!step_.decide(is_present())) return {};
  const Place place = decide_place();
  const Value value = table().value_at(step_, place);
  step_.edit<HashTable>(table_).remove(place);
  return value.is_bound() ? value : Value::none();
}

bool Lookup::move_to_end() const {
  if (!step_.decide(is_present())) return false;
  const Place place = decide_place();
  const Key key = as_key(step_, table().key_at(step_, place));
  const Value value = table().value_at(step_, place);
  auto& edited = step_.edit<HashTable>(table_);
  edited.remove(place);
  edited.append(key, value);
  return true;
}

const std::vector<Lookup::Match>& Lookup::matches() const {
  if (trie_ && matches_.empty() && !match_listed_entries())
    step_.unsupported("a key that is nested so deeply is not modelled");
  return matches_;
}

bool Lookup::match_listed_entries() const {
  const HashTable& listed = table();
  bool needs_python = false;
  listed.for_each_candidate(key_.hash, [&](std::uint32_t number) {
    step_.budget().tick();
    const std::optional<Bool> alike = equal_items(step_, listed.entry(number).key, key_.value);
    if (!alike) return needs_python = true;
    if (alike->is_true()) matches_.clear();
    if (!alike->is_false()) matches_.push_back({*alike, {.at = number}});
    return alike->is_true();
  });
  return !needs_python;
}

void Lookup::match_symbolic_entries() {
  const SymbolicEntries* symbolic = table().symbolic();
  if (!symbolic) return;
  const std::optional<Int> position = symbolic->position_of(step_, key_.value);
  needs_python_ = !position;
  if (!position) return;
  const Bool holds = *position >= 0 && !symbolic->is_removed(*position);
  if (!holds.is_false()) matches_.push_back({holds, {.is_symbolic = true, .at = *position}});
}

Place Lookup::decide_place() const {
  if (trie_) return {.at = trie_->decide_entry(step_)};
  std::size_t at = 0;
  while (at + 1 < matches_.size() && !step_.decide(matches_[at].holds)) ++at;
  return matches_[at].place;
}

std::optional<Value> Lookup::merged_value(std::optional<Value> fallback) const {
  if (trie_) return trie_->merged_value(step_, fallback);
  for (auto match = matches_.rbegin(); match != matches_.rend(); ++match) {
    const Value value = table().value_at(step_, match->place);
    fallback = fallback ? select_value(match->holds, value, *fallback) : value;
    if (!fallback) break;
  }
  return fallback;
}

bool Lookup::overwrite_without_fork(const Value& value) const {
  if (!value.is_integral() || matches().size() <= 1 || matches_.back().place.is_symbolic)
    return false;
  std::vector<Value> values;
  for (const Match& match : matches_) {
    auto merged = select_value(match.holds, value, table().value_at(step_, match.place));
    if (!merged) return false;
    values.push_back(std::move(*merged));
  }
  auto& edited = step_.edit<HashTable>(table_);
  for (std::size_t at = 0; at < values.size(); ++at)
    edited.overwrite(matches_[at].place, values[at]);
  return true;
}

void raise_key_error(Step& step, const Value& key) {
  step.raise(make_exception(step, exception_type(Error::kKeyError), {key}));
}

std::vector<Place> places_in(Step& step, const Value& table) {
  const HashTable& content = step.read<HashTable>(table);
  std::vector<Place> places;
  if (const SymbolicEntries* symbolic = content.symbolic()) {
    const std::int64_t extent = step.enumerate(symbolic->extent()).immediate();
    for (std::int64_t at = 0; at < extent; ++at) {
      step.budget().tick();
      symbolic->define_distinct(step, at);
      if (!step.decide(symbolic->is_removed(at))) places.push_back({.is_symbolic = true, .at = at});
    }
  }
  std::size_t progress = 0;
  while (const auto number = content.next_entry(table.kind(), progress)) {
    places.push_back({.at = *number});
  }
  return places;
}

std::vector<Value> keys_in(Step& step, const Value& table) {
  const HashTable& content = step.read<HashTable>(table);
  std::vector<Value> keys;
  for (const Place& place : places_in(step, table)) keys.push_back(content.key_at(step, place));
  return keys;
}

void depend_on_order(Step& step, const Value& table) {
  const HashTable& content = step.read<HashTable>(table);
  if (table.is(Kind::kDict) || content.has_known_order() || step.decide(content.size() <= 1))
    return;
  step.approximate(Approximation::kUnder, std::string(accidents::kOneOrder));
  step.approximate(Approximation::kOver, std::string(accidents::kOtherOrder));
}

}  // namespace everypath
