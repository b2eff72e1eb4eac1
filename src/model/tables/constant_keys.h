#pragma once

#include <cstdint>
#include <optional>

#include "model/tables/hash_table.h"
#include "model/value.h"

namespace everypath {

/// The outcome of a search that takes no decision and runs no code.
struct ConstantSearch {
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  [[nodiscard]] bool is_found() const { return number != kAbsent; }

  std::int64_t hash = 0;
  std::uint32_t number = kAbsent;  // of the entry
};

/// Searches for constant text or a small int. Nothing where it takes a `Lookup` to tell.
std::optional<ConstantSearch> search_constant_key(const HashTable& table, const Value& key);

}  // namespace everypath
