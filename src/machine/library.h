#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "machine/routine.h"
#include "model/memory/heap.h"
#include "model/value.h"

namespace everypath {

/// Lets a set of strings be searched for a view.
struct TextHash : std::hash<std::string_view> {
  using is_transparent = void;  // NOLINT(readability-identifier-naming)
};

/// The code that a machine has made ready to run, and the modules of the prelude that it has run.
///
/// It holds no symbol, and what is in it changes no result, so one machine after another may use
/// it. Two may not use it at once.
struct Library {
  Linker linker;
  Heap prelude_heap;
  std::unordered_map<std::string, Value> prelude_modules;
  std::unordered_map<const Type*, Value> method_modules;
  std::unordered_map<std::uint64_t, Value> prelude_functions;
  std::unordered_set<std::string, TextHash, std::equal_to<>> names;
  /// Not zero after a fault has left a module half run.
  unsigned unfinished_modules = 0;
};

}  // namespace everypath
