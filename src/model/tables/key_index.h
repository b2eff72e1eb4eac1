#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "support/function_ref.h"

namespace everypath {

/// Finds the numbers of entries by the hashes of their keys. It probes and grows exactly as
/// CPython's sets do, so that its slots hold the entries in the order in which those iterate.
class KeyIndex {
 public:
  struct Slot {
    static constexpr std::uint32_t kEmpty = UINT32_MAX;
    static constexpr std::uint32_t kVacated = UINT32_MAX - 1;

    [[nodiscard]] bool is_taken() const { return entry < kVacated; }

    std::int64_t hash = 0;
    std::uint32_t entry = kEmpty;
  };

  /// Calls `visit` on the entries that have this hash, until it returns true.
  void find(std::int64_t hash, FunctionRef<bool(std::uint32_t)> visit) const;
  void insert(std::int64_t hash, std::uint32_t entry);
  void erase(std::int64_t hash, std::uint32_t entry);

  /// Grows once, ahead of `count` insertions.
  void expect(std::size_t count);
  /// Lays the entries out as in a copy of the set.
  void lay_out_as_copy();
  /// Rebuilds the slots if many were vacated.
  void tidy();
  /// `numbers` gives the new number of each entry.
  void renumber(std::span<const std::uint32_t> numbers);

  [[nodiscard]] std::span<const Slot> slots() const { return slots_; }
  /// Whether it has never grown, and each entry lies in the first slot that is probed for it.
  [[nodiscard]] bool is_small_without_collisions() const;
  /// The fewest slots that a set of this size can have.
  static std::size_t least_capacity(std::size_t size);

 private:
  [[nodiscard]] std::size_t capacity() const;
  /// The first slot along the probes for `hash` at which `stops` holds.
  std::size_t probe(std::int64_t hash, FunctionRef<bool(std::size_t)> stops) const;
  void grow();
  void rebuild(std::size_t room);

  std::vector<Slot> slots_;  // none until the first insertion
  std::size_t taken_ = 0;
  std::size_t touched_ = 0;  // taken or vacated
};

}  // namespace everypath
