#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "machine/machine.h"
#include "proof/generalize.h"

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
    kPosition,   // of a cursor
  };

  Kind kind = Kind::kRegister;
  Ref object = 0;
  ir::Register slot = 0;
  Name name;
  everypath::Kind kind_of_table = everypath::Kind::kDict;

  friend bool operator==(const Storage&, const Storage&) = default;
};

/// What a storage holds. For a list that is a tuple of its items; for a table, nothing.
Value content_of(const State& state, const Storage& storage);
/// Whether it is an attribute that its class or instance lacks, and that `vars` would list last.
bool extends_an_order(const State& state, const Storage& storage);
/// The shape of what a storage holds, or null.
ShapeRef shape_of(Generalizer& generalizer, const State& state, const Storage& storage);
/// `content` has a shape that `shape_of` gave.
void replace(Machine& machine, const Storage& storage, const Value& content);

/// The storages on the heap that `now` has changed since it was `before`. Nothing if some change
/// is of another sort, or befell an object inside a symbolic value that `before` had not read yet,
/// or is yet to come from the cleanup of a new generator.
std::optional<std::vector<Storage>> changes_on_heap(const State& before, const State& now);

/// The frame of a generator that is suspended, or null.
const Frame* suspended_frame(const State& state, Ref generator);

}  // namespace everypath
