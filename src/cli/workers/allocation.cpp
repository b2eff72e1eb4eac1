#include "cli/workers/allocation.h"

#include <gmp.h>
#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "cli/workers/block_cache.h"
#include "support/memory.h"
#include "support/sanitizer.h"
#include "workers/limits.h"

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

#if defined(__GLIBC__) && !defined(EVERYPATH_SANITIZED)
#define EVERYPATH_WRAPS_MALLOC
#define EVERYPATH_SYSTEM(name) __libc_##name
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void __libc_free(void* block);
}
#else
#define EVERYPATH_SYSTEM(name) std::name
#endif

namespace everypath::cli {
namespace {

[[maybe_unused]] constinit thread_local BlockCache block_cache;

std::ptrdiff_t size_of_block(void* block) {
#ifdef __APPLE__
  return static_cast<std::ptrdiff_t>(malloc_size(block));
#else
  return static_cast<std::ptrdiff_t>(malloc_usable_size(block));
#endif
}

/// Counts what `make` gives, in place of `old`.
template <typename Make>
void* counted_block(void* old, Make make) noexcept {
  MemoryUse& use = thread_memory;
  const std::ptrdiff_t old_size = old ? size_of_block(old) : 0;
  void* block = make();
  if (block) {
    use.bytes += size_of_block(block) - old_size;
    use.blocks += old ? 0 : 1;
  }
  return block;
}

#ifdef EVERYPATH_WRAPS_MALLOC
/// A Z3 context fills two tables of 8 MiB, and most of its time would go into page faults.
void* with_huge_pages(void* block, std::size_t size) noexcept {
  constexpr std::uintptr_t kHugePage = std::uintptr_t{2} << 20;
  if (size < 2 * kHugePage || !block) return block;
  const std::uintptr_t lead = -reinterpret_cast<std::uintptr_t>(block) % kHugePage;
  madvise(static_cast<char*>(block) + lead, size - lead, MADV_HUGEPAGE);
  return block;
}
#endif

void* allocate_block(std::size_t size) noexcept {
  return counted_block(nullptr, [&] { return EVERYPATH_SYSTEM(malloc)(size); });
}

void* resize_block(void* block, std::size_t size) noexcept {
  return counted_block(block, [&] { return EVERYPATH_SYSTEM(realloc)(block, size); });
}

void free_block(void* block) noexcept {
  if (!block) return;
  MemoryUse& use = thread_memory;
  use.bytes -= size_of_block(block);
  --use.blocks;
  EVERYPATH_SYSTEM(free)(block);
}

/// GMP takes no null pointer, and an exception would leave its numbers unfit to be destroyed.
void* block_for_gmp(void* block) {
  if (block) return block;
  workers::give_up_at(Limit::kMemory);
  std::abort();
}

}  // namespace

void tune_allocator() {
#ifdef EVERYPATH_WRAPS_MALLOC
  // Otherwise the memory of each Z3 context goes back to the system, and is faulted in again.
  constexpr int kLargestBlockOnTheHeap = 32 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargestBlockOnTheHeap);
  mallopt(M_TRIM_THRESHOLD, 4 * kLargestBlockOnTheHeap);
  // Merging these bins later walks memory that has long left the cache.
  mallopt(M_MXFAST, 0);
#endif
}

void count_allocations() {
  mp_set_memory_functions([](std::size_t size) { return block_for_gmp(allocate_block(size)); },
                          [](void* block, std::size_t /*old_size*/, std::size_t size) {
                            return block_for_gmp(resize_block(block, size));
                          },
                          [](void* block, std::size_t /*size*/) { free_block(block); });
}

}  // namespace everypath::cli

// A sanitizer brings its own `new`, and pairs it with its own `delete`.
#ifndef EVERYPATH_SANITIZED
[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* kept = everypath::cli::block_cache.take(size)) return kept;
  everypath::workers::admit_allocation(size);
  void* block = everypath::cli::allocate_block(everypath::cli::BlockCache::rounded(size));
  if (block) return block;
  everypath::workers::give_up_at(everypath::Limit::kMemory);
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* block) noexcept { everypath::cli::free_block(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t size) noexcept {
  if (!everypath::cli::block_cache.keep(block, size)) everypath::cli::free_block(block);
}
#endif

#ifdef EVERYPATH_WRAPS_MALLOC
extern "C" {
void* malloc(std::size_t size) noexcept {
  return everypath::cli::with_huge_pages(everypath::cli::allocate_block(size), size);
}
void* calloc(std::size_t count, std::size_t size) noexcept {
  return everypath::cli::counted_block(nullptr, [&] { return __libc_calloc(count, size); });
}
void* realloc(void* block, std::size_t size) noexcept {
  return everypath::cli::resize_block(block, size);
}
void free(void* block) noexcept { everypath::cli::free_block(block); }
}
#endif
