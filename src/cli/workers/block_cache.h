#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <utility>

namespace everypath::cli {

/// Keeps small blocks for reuse. Frames and values come and go by the million, and to ask the C
/// library for each and count its size took a seventh of the interpreter's time. A kept block still
/// counts as used.
class BlockCache {
 public:
  /// What to allocate for `size`, so that the block can serve any size of its class.
  static constexpr std::size_t rounded(std::size_t size) {
    return class_of(size) < kClasses ? (class_of(size) * kGrain) + (kGrain / 2) : size;
  }

  /// Null if there is none.
  void* take(std::size_t size) {
    if (class_of(size) >= kClasses) return nullptr;
    Link*& first = lists_[class_of(size)];
    if (!first) return nullptr;
    kept_bytes_ -= rounded(size);
    __builtin_prefetch(first->next, 1);  // after a collection, it is seldom in the cache
    return std::exchange(first, first->next);
  }

  /// False if the block is to be freed instead.
  bool keep(void* block, std::size_t size) {
    if (class_of(size) >= kClasses || !block || kept_bytes_ >= kMostBytes) return false;
    kept_bytes_ += rounded(size);
    Link*& first = lists_[class_of(size)];
    first = new (block) Link{first};
    return true;
  }

 private:
  struct Link {
    Link* next;
  };

  // glibc's blocks hold 8 bytes more than a multiple of 16.
  static constexpr std::size_t kGrain = 16;
  static constexpr std::size_t kClasses = 24;
  /// About what one collection of garbage frees.
  static constexpr std::size_t kMostBytes = std::size_t{12} << 20;

  static constexpr std::size_t class_of(std::size_t size) {
    return (size / kGrain) + (size % kGrain > kGrain / 2 ? 1 : 0);
  }

  std::array<Link*, kClasses> lists_{};
  std::size_t kept_bytes_ = 0;
};

}  // namespace everypath::cli
