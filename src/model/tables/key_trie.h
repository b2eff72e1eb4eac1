#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/step.h"
#include "model/tables/hash_table.h"
#include "model/value.h"

namespace everypath {

/// Looks a symbolic key up among many constant ints, or many constant texts.
///
/// A key is a row of *digits*: an int is one, and a text is its length and then its letters. The
/// answer is a decision tree that bisects on each digit in turn. It shares what keys have in
/// common, a model goes through it in a few steps, and the solver can search it from the top.
class KeyTrie {
 public:
  /// Null unless the table is large, and all its keys are constants of the kind of `key`. It
  /// answers for that key until the table is asked for another.
  static std::shared_ptr<KeyTrie> for_key(Step& step, const HashTable& table, const Value& key);

  Bool is_present(Step& step);
  /// The key's value, else `otherwise`; without that, the key must be present. Nothing if no one
  /// value can stand for all that it may be.
  std::optional<Value> merged_value(Step& step, const std::optional<Value>& otherwise);
  /// Forks over the entries, one of which is known to have the key. Gives its number.
  std::uint32_t decide_entry(Step& step) const;

 private:
  struct Row {
    [[nodiscard]] std::int64_t digit(std::size_t at) const {
      return at == 0 ? head : letters[at - 1];
    }

    std::int64_t head = 0;
    std::u32string_view letters;
    std::uint32_t entry = 0;
  };
  /// They are in order, and agree on the digits before some position.
  using Rows = std::span<const Row>;
  struct Entry {
    Value key;
    Value value;
  };
  struct Answer {
    std::optional<Value> otherwise;
    std::optional<Value> value;
  };
  class Tree;

  static std::shared_ptr<KeyTrie> of(Step& step, const HashTable& table, Kind kind);
  static std::size_t middle_of(Rows rows, std::size_t at);
  bool read(const HashTable& table, Kind kind);
  [[nodiscard]] bool was_read_from(const HashTable& table, Kind kind) const;
  bool turn_to(Step& step, const Value& key);
  /// Those that the key is not known to be too short for.
  [[nodiscard]] Rows rows_in_reach() const;

  Kind kind_ = Kind::kInt;
  std::size_t first_entry_ = 0;
  std::vector<Entry> entries_;
  std::vector<Row> rows_;

  // Each path asks again, and each side of a fork.
  std::vector<Int> digits_;
  std::optional<Bool> presence_;
  std::vector<Answer> answers_;
};

}  // namespace everypath
