#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "term/inspect.h"

namespace everypath {

/// A map from terms whose changes can be undone, the latest first. Keys thus leave in the order of
/// a stack, so the chains of its hash table lie in one vector, and a change allocates nothing.
template <typename T>
class ScopedMap {
 public:
  /// Null if the key is absent. Valid until the next change.
  [[nodiscard]] const T* find(const Term& key) const {
    const Index index = entries_.empty() ? kNone : index_of(key, key.hash());
    return index == kNone ? nullptr : &entries_[index].value;
  }

  void set(const Term& key, T value) {
    if (entries_.size() == buckets_.size()) grow();
    const std::size_t hash = key.hash();
    if (const Index index = index_of(key, hash); index != kNone) {
      changes_.push_back({index, std::exchange(entries_[index].value, std::move(value))});
      return;
    }
    const auto index = static_cast<Index>(entries_.size());
    changes_.push_back({index, std::nullopt});
    entries_.push_back(
        {key, hash, std::exchange(buckets_[bucket_of(hash)], index), std::move(value)});
  }

  /// The number of changes so far, which names the present state to `undo_to`.
  [[nodiscard]] std::size_t mark() const { return changes_.size(); }
  /// Valid until the next change.
  [[nodiscard]] const Term& key_of_change(std::size_t index) const {
    return entries_[changes_[index].entry].key;
  }

  void undo_to(std::size_t mark) {
    for (; changes_.size() > mark; changes_.pop_back()) {
      Change& change = changes_.back();
      if (change.before) {
        entries_[change.entry].value = std::move(*change.before);
      } else {
        buckets_[bucket_of(entries_.back().hash)] = entries_.back().older;
        entries_.pop_back();
      }
    }
  }

 private:
  using Index = std::uint32_t;
  static constexpr Index kNone = UINT32_MAX;
  static constexpr std::size_t kFewestBuckets = 64;

  struct Entry {
    Term key;
    std::size_t hash;
    Index older;  // in the same bucket
    T value;
  };
  struct Change {
    Index entry;
    std::optional<T> before;
  };

  [[nodiscard]] std::size_t bucket_of(std::size_t hash) const {
    return (hash >> 16) & (buckets_.size() - 1);
  }

  [[nodiscard]] Index index_of(const Term& key, std::size_t hash) const {
    Index index = buckets_[bucket_of(hash)];
    while (index != kNone && (entries_[index].hash != hash || !same(entries_[index].key, key)))
      index = entries_[index].older;
    return index;
  }

  void grow() {
    buckets_.assign(std::max(kFewestBuckets, 4 * buckets_.size()), kNone);
    for (Index index = 0; index < entries_.size(); ++index)
      entries_[index].older = std::exchange(buckets_[bucket_of(entries_[index].hash)], index);
  }

  std::vector<Index> buckets_;
  std::vector<Entry> entries_;
  std::vector<Change> changes_;
};

}  // namespace everypath
