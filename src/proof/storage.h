#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "machine/machine.h"
#include "model/abstraction/generalize.h"

namespace everypath {

/// A part of a state that code can change, and that a proof can replace as a whole.
struct Storage {
  enum class Kind : std::uint8_t {
    kRegister,           // of the top frame
    kGeneratorRegister,  // of the generator `object`
    kCell,
    kAttribute,  // of a module, class or instance
    kItems,      // of a list
    kEntries,    // of a dict or set
    kValue,      // of the entry `slot` of a dict that keeps its keys
    kPosition,   // of a cursor
    kUnread,     // the content of each object at `place` that has not been read
  };

  Kind kind = Kind::kRegister;
  Ref object = 0;
  ir::Register slot = 0;
  Name name;
  everypath::Kind kind_of_table = everypath::Kind::kDict;
  const SymbolicInput* place = nullptr;

  friend bool operator==(const Storage&, const Storage&) = default;
};

/// What a storage holds. For a list that is a tuple of its items; for a table, nothing.
Value content_of(const State& state, const Storage& storage);
/// The int that it holds, or the length of what it holds.
std::optional<Int> quantity_of(const State& state, const Storage& storage);
/// If the storage counts the rounds of a `for` loop: what that loop runs over.
std::optional<Value> counted_source(const State& state, const Storage& storage);
/// Whether it is an attribute that its class or instance lacks, and that `vars` would list last.
bool extends_an_order(const State& state, const Storage& storage);
/// The type of what a storage holds, or null.
SymbolicTypeRef symbolic_type_of(Generalizer& generalizer, const State& state,
                                 const Storage& storage);
/// `content` has a type that `symbolic_type_of` gave.
void replace(Machine& machine, const Storage& storage, const Value& content);

/// The storages on the heap that `now` has changed since it was `before`. Nothing if some change
/// is of another sort, or befell an object inside a symbolic value that `before` had not read yet,
/// or is yet to come from the cleanup of a new generator.
std::optional<std::vector<Storage>> changes_on_heap(const State& before, const State& now);
/// The same for a proof with summaries, which also knows storages of the kinds `kValue` and
/// `kUnread`. The objects in later symbolic values are left to the `Generalizer`.
std::optional<std::vector<Storage>> changes_on_heap(const State& before, const State& now,
                                                    const Horizon& horizon);

}  // namespace everypath
