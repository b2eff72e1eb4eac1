#pragma once

#include <utility>
#include <vector>

#include "model/step.h"
#include "model/value.h"

/// Dicts and sets, as the rest of the engine sees them.
namespace everypath {

struct TableEntry {
  Value key;
  Value value;  // unbound in a set
};

/// A dict, set or frozenset whose keys are known to differ.
Value make_table(Step& step, Kind kind, std::vector<TableEntry> entries = {});
/// The table that `place` stands for.
Value make_symbolic_table(Step& step, Kind kind, const SymbolicInput& place,
                          std::vector<Int> indices);
/// The entries in order. The path forks over the sizes of a symbolic table.
std::vector<TableEntry> entries_of(Step& step, const Value& table);

}  // namespace everypath
