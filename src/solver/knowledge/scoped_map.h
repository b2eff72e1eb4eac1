#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "term/inspect.h"

namespace everypath {

/// A map from terms whose changes can be undone, the latest first.
template <typename T>
class ScopedMap {
 public:
  /// Null if the key is absent. Valid until the key is removed.
  [[nodiscard]] const T* find(const Term& key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? nullptr : &found->second;
  }

  void set(const Term& key, T value) {
    const auto [entry, is_new] = values_.try_emplace(key);
    changes_.push_back({key, is_new ? std::nullopt : std::optional(std::move(entry->second))});
    entry->second = std::move(value);
  }

  /// The number of changes so far, which names the present state to `undo_to`.
  [[nodiscard]] std::size_t mark() const { return changes_.size(); }
  [[nodiscard]] const Term& key_of_change(std::size_t index) const { return changes_[index].key; }

  void undo_to(std::size_t mark) {
    for (; changes_.size() > mark; changes_.pop_back()) {
      Change& change = changes_.back();
      if (change.before) {
        values_.at(change.key) = std::move(*change.before);
      } else {
        values_.erase(change.key);
      }
    }
  }

 private:
  struct Change {
    Term key;
    std::optional<T> before;
  };

  TermMap<T> values_;
  std::vector<Change> changes_;
};

}  // namespace everypath
