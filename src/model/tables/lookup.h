#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "model/step.h"
#include "model/tables/hash_table.h"
#include "model/tables/key.h"
#include "model/value.h"

namespace everypath {

class KeyTrie;

/// The search for one key in a dict or set. Each way to use it forks as little as it can.
class Lookup {
 public:
  /// Raises for a key that is not hashable.
  Lookup(Step& step, Value table, const Value& key);

  /// Whether only Python code can find the key. Then nothing else may be asked.
  [[nodiscard]] bool needs_python() const { return needs_python_; }
  [[nodiscard]] Bool is_present() const;
  /// That the key is present, with a value that equals `wanted` without the help of Python code.
  [[nodiscard]] std::optional<Bool> has_value(const Value& wanted) const;

  /// The key's value, else `otherwise`, which may be unbound.
  [[nodiscard]] Value value_or(const Value& otherwise) const;
  /// Sets the key's value. In a set that is unbound.
  void store(const Value& value) const;
  /// Removes the key. It gives its value, or None in a set; unbound if the key is absent.
  Value take() const;
  /// Makes its entry the last, if the key is present.
  [[nodiscard]] bool move_to_end() const;

 private:
  /// At most one of them holds.
  struct Match {
    Bool holds;
    Place place;
  };

  [[nodiscard]] const HashTable& table() const { return step_.read<HashTable>(table_); }
  /// Gives false if that needs Python code.
  bool match_listed_entries() const;
  void match_symbolic_entries();
  [[nodiscard]] const std::vector<Match>& matches() const;
  /// Forks over the matches, one of which is known to hold.
  [[nodiscard]] Place decide_place() const;
  /// `fallback` where no match holds.
  [[nodiscard]] std::optional<Value> merged_value(std::optional<Value> fallback) const;
  [[nodiscard]] bool overwrite_without_fork(const Value& value) const;

  Step& step_;
  Value table_;
  Key key_;
  std::shared_ptr<KeyTrie> trie_;
  mutable std::vector<Match> matches_;  // with a trie, not before `matches` needs them
  bool needs_python_ = false;
};

[[noreturn]] void raise_key_error(Step& step, const Value& key);

/// The places of all entries, in the order of iteration. The path forks over the sizes of a
/// symbolic table.
std::vector<Place> places_in(Step& step, const Value& table);
/// The keys at those places.
std::vector<Value> keys_in(Step& step, const Value& table);
/// Marks the path if it is about to depend on an order of a set that is not modelled.
void depend_on_order(Step& step, const Value& table);

}  // namespace everypath
