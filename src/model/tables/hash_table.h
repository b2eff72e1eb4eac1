#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/memory/heap.h"
#include "model/tables/key.h"
#include "model/tables/key_index.h"
#include "model/tables/symbolic_entries.h"
#include "model/value.h"

namespace everypath {

/// Where an entry of a table is.
struct Place {
  bool is_symbolic = false;
  Int at;  // a position among the symbolic entries, else the number of a listed one
};

/// The object behind a dict, set or frozenset: the symbolic entries that it may have started with,
/// then those that were added, in order. All keys differ on the path that holds it.
class HashTable final : public Cloneable<HashTable> {
 public:
  struct Entry {
    Value key;  // unbound once it is removed
    Value value;
    std::optional<std::int64_t> hash;
    bool is_reproducible = false;
  };

  HashTable() = default;
  explicit HashTable(SymbolicEntries start) : symbolic_(std::move(start)) {}
  void for_each_value(ValueVisitor visit) const override;

  [[nodiscard]] Int size() const { return symbolic_ ? symbolic_->size() + live_ : Int(live_); }
  [[nodiscard]] const SymbolicEntries* symbolic() const {
    return symbolic_ ? &*symbolic_ : nullptr;
  }
  /// Neither the first nor the last has been removed.
  [[nodiscard]] std::span<const Entry> entries() const {
    return std::span(entries_).subspan(first_);
  }
  [[nodiscard]] const Entry& entry(std::size_t number) const { return entries_[number]; }
  /// Whether comparing keys never forks and never runs Python code.
  [[nodiscard]] bool is_constant() const { return !symbolic_ && unhashed_.empty() && !has_custom_; }
  /// Changes whenever a key comes or goes, which outdates the numbers of the entries.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Calls `visit` on the number of each listed entry whose key may have this hash, until it
  /// returns true.
  void for_each_candidate(std::optional<std::int64_t> hash,
                          FunctionRef<bool(std::uint32_t)> visit) const;
  /// The listed entry that an iteration comes to after `progress`, which starts at zero and is
  /// advanced. A set has the order of CPython where `has_known_order`.
  std::optional<std::uint32_t> next_entry(Kind kind, std::size_t& progress) const;
  [[nodiscard]] std::uint32_t last_entry() const;
  /// The entry that `set.pop` takes. There must be a listed one.
  std::uint32_t entry_to_pop();

  [[nodiscard]] Value key_at(Step& step, const Place& place) const;
  [[nodiscard]] Value value_at(Step& step, const Place& place) const;

  /// The key must be absent.
  void append(const Key& key, Value value);
  void overwrite(const Place& place, Value value);
  void remove(const Place& place);
  void clear() { assign(HashTable()); }
  void assign(const HashTable& other);
  /// The same for a table that stands for this one with the same keys, so that iterations go on.
  void assign_alike(const HashTable& other);

  // The order of a set.

  /// Whether a set iterates in CPython as it does here.
  [[nodiscard]] bool has_known_order() const;
  /// CPython may have come to these keys by other steps.
  void forget_history() { mirrors_cpython_ = false; }
  /// CPython may have added them in another order.
  void forget_insertion_order() { mirrors_cpython_ &= index_.is_small_without_collisions(); }
  [[nodiscard]] KeyIndex& index() { return index_; }
  [[nodiscard]] const KeyIndex& index() const { return index_; }

 private:
  void drop_removed_entries();

  std::optional<SymbolicEntries> symbolic_;
  std::vector<Entry> entries_;
  std::size_t first_ = 0;  // all entries before it are removed
  std::size_t live_ = 0;
  KeyIndex index_;
  std::vector<std::uint32_t> unhashed_;
  bool has_custom_ = false;
  std::uint64_t revision_ = 0;

  bool mirrors_cpython_ = true;
  bool has_lost_keys_ = false;
  /// Bounds all hashes so far. While it is below the capacity, each key lies in its own slot,
  /// whatever the history.
  std::uint64_t highest_hash_ = 0;
  std::size_t next_to_pop_ = 0;
};

}  // namespace everypath
