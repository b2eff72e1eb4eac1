#include "model/tables/key_index.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

namespace everypath {
namespace {

constexpr std::size_t kFewestSlots = 8;
constexpr std::size_t kLinearProbes = 9;
constexpr int kPerturbationShift = 5;
/// Beyond this size a set doubles instead of quadrupling.
constexpr std::size_t kLargeSet = 50000;

bool is_crowded(std::size_t touched, std::size_t capacity) {
  return touched * 5 >= (capacity - 1) * 3;
}

std::size_t capacity_above(std::size_t room) {
  return std::max(kFewestSlots, std::bit_ceil(room + 1));
}

}  // namespace

void KeyIndex::find(std::int64_t hash, FunctionRef<bool(std::uint32_t)> visit) const {
  if (slots_.empty()) return;
  probe(hash, [&](std::size_t at) {
    const Slot& slot = slots_[at];
    return slot.entry == Slot::kEmpty ||
           (slot.is_taken() && slot.hash == hash && visit(slot.entry));
  });
}

void KeyIndex::insert(std::int64_t hash, std::uint32_t entry) {
  slots_.resize(capacity());
  std::optional<std::size_t> vacated;
  const std::size_t empty = probe(hash, [&](std::size_t at) {
    if (slots_[at].entry == Slot::kVacated) vacated = at;
    return slots_[at].entry == Slot::kEmpty;
  });
  slots_[vacated.value_or(empty)] = {hash, entry};
  ++taken_;
  if (!vacated && is_crowded(++touched_, capacity())) grow();
}

void KeyIndex::erase(std::int64_t hash, std::uint32_t entry) {
  const std::size_t found = probe(hash, [&](std::size_t at) { return slots_[at].entry == entry; });
  slots_[found].entry = Slot::kVacated;
  --taken_;
}

void KeyIndex::expect(std::size_t count) {
  if (is_crowded(touched_ + count, capacity())) rebuild((taken_ + count) * 2);
}

void KeyIndex::lay_out_as_copy() {
  const std::size_t room = is_crowded(taken_, kFewestSlots) ? taken_ * 2 : 0;
  if (capacity_above(room) != capacity() || touched_ != taken_) rebuild(room);
}

void KeyIndex::tidy() {
  if (touched_ - taken_ > (capacity() - 1) / 4) grow();
}

void KeyIndex::renumber(std::span<const std::uint32_t> numbers) {
  for (Slot& slot : slots_) {
    if (slot.is_taken()) slot.entry = numbers[slot.entry];
  }
}

bool KeyIndex::is_small_without_collisions() const {
  if (slots_.size() > kFewestSlots) return false;
  for (std::size_t at = 0; at < slots_.size(); ++at) {
    const auto home = static_cast<std::size_t>(slots_[at].hash) % kFewestSlots;
    if (slots_[at].is_taken() && home != at) return false;
  }
  return true;
}

std::size_t KeyIndex::least_capacity(std::size_t size) {
  std::size_t capacity = kFewestSlots;
  while (is_crowded(size, capacity)) capacity *= 2;
  return capacity;
}

std::size_t KeyIndex::capacity() const { return std::max(kFewestSlots, slots_.size()); }

std::size_t KeyIndex::probe(std::int64_t hash, FunctionRef<bool(std::size_t)> stops) const {
  const std::size_t mask = slots_.size() - 1;
  auto perturbation = static_cast<std::size_t>(hash);
  std::size_t start = perturbation & mask;
  while (true) {
    const std::size_t last = start + kLinearProbes <= mask ? start + kLinearProbes : start;
    for (std::size_t at = start; at <= last; ++at) {
      if (stops(at)) return at;
    }
    perturbation >>= kPerturbationShift;
    start = (start * 5 + 1 + perturbation) & mask;
  }
}

void KeyIndex::grow() { rebuild(taken_ * (taken_ > kLargeSet ? 2 : 4)); }

void KeyIndex::rebuild(std::size_t room) {
  const std::vector<Slot> before = std::exchange(slots_, std::vector<Slot>(capacity_above(room)));
  const auto is_free = [&](std::size_t at) { return slots_[at].entry == Slot::kEmpty; };
  for (const Slot& slot : before) {
    if (slot.is_taken()) slots_[probe(slot.hash, is_free)] = slot;
  }
  touched_ = taken_;
}

}  // namespace everypath
