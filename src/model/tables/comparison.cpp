#include "model/tables/comparison.h"

#include <cstddef>
#include <vector>

#include "model/abstraction/summaries.h"
#include "model/tables/lookup.h"

namespace everypath {
namespace {

bool start_alike(const HashTable& left, const HashTable& right) {
  return left.symbolic() && right.symbolic() && left.symbolic()->starts_as(*right.symbolic());
}

/// The places of `part` where it can differ from a table that started with the same entries.
std::vector<Place> places_changed(const HashTable& whole, const HashTable& part) {
  std::vector<Place> places;
  for (const HashTable* table : {&whole, &part}) {
    for (const Int& position : table->symbolic()->touched()) {
      places.push_back({.is_symbolic = true, .at = position});
    }
  }
  std::size_t progress = 0;
  while (const auto number = part.next_entry(Kind::kDict, progress))
    places.push_back({.at = *number});
  return places;
}

}  // namespace

std::optional<Bool> table_includes(Step& step, const Value& whole, const Value& part) {
  if (same(whole, part)) return true;
  const HashTable& outer = step.read<HashTable>(whole);
  const HashTable& inner = step.read<HashTable>(part);
  const bool are_related = start_alike(outer, inner);
  if (!are_related && !step.decide(inner.size() <= outer.size())) return false;
  if (!are_related && is_summarised(step, inner.size())) return std::nullopt;

  std::vector<Bool> conditions;
  for (const Place& place : are_related ? places_changed(outer, inner) : places_in(step, part)) {
    const Lookup lookup(step, whole, inner.key_at(step, place));
    if (lookup.needs_python()) return std::nullopt;
    const std::optional<Bool> is_included =
        part.is(Kind::kDict) ? lookup.has_value(inner.value_at(step, place)) : lookup.is_present();
    if (!is_included) return std::nullopt;
    const Bool is_gone = place.is_symbolic ? inner.symbolic()->is_removed(place.at) : false;
    conditions.push_back(is_gone || *is_included);
    if (conditions.back().is_false()) return false;
  }
  return conjunction(conditions);
}

std::optional<Bool> tables_equal(Step& step, const Value& left, const Value& right) {
  const HashTable& first = step.read<HashTable>(left);
  const Bool same_size = first.size() == step.read<HashTable>(right).size();
  if (!step.decide(same_size)) return false;
  return first.symbolic() ? table_includes(step, left, right) : table_includes(step, right, left);
}

}  // namespace everypath
