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
    List& list = lists_[class_of(size)];
    if (!list.first) return nullptr;
    --list.length;
    return std::exchange(list.first, list.first->next);
  }

  /// False if the block is to be freed instead.
  bool keep(void* block, std::size_t size) {
    if (class_of(size) >= kClasses || !block) return false;
    List& list = lists_[class_of(size)];
    if (list.length == kLongestList) return false;
    ++list.length;
    list.first = new (block) Link{list.first};
    return true;
  }

 private:
  struct Link {
    Link* next;
  };
  struct List {
    Link* first = nullptr;
    std::size_t length = 0;
  };

  // glibc's blocks hold 8 bytes more than a multiple of 16.
  static constexpr std::size_t kGrain = 16;
  static constexpr std::size_t kClasses = 24;
  static constexpr std::size_t kLongestList = 2048;

  static constexpr std::size_t class_of(std::size_t size) {
    return (size / kGrain) + (size % kGrain > kGrain / 2 ? 1 : 0);
  }

  std::array<List, kClasses> lists_;
};

}  // namespace everypath::cli
