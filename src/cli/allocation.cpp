#include "cli/allocation.h"

#include <gmp.h>

#include <cstddef>
#include <cstdlib>
#include <new>

#include "support/memory.h"

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace everypath::cli {
namespace {

std::ptrdiff_t size_of_block(void* block) {
#ifdef __APPLE__
  return static_cast<std::ptrdiff_t>(malloc_size(block));
#else
  return static_cast<std::ptrdiff_t>(malloc_usable_size(block));
#endif
}

void* counted_block(void* block) {
  if (!block) throw std::bad_alloc();
  thread_bytes += size_of_block(block);
  return block;
}

void free_block(void* block) noexcept {
  thread_bytes -= size_of_block(block);
  std::free(block);
}

}  // namespace

void count_allocations() {
  mp_set_memory_functions([](std::size_t size) { return counted_block(std::malloc(size)); },
                          [](void* block, std::size_t /*old_size*/, std::size_t size) {
                            thread_bytes -= size_of_block(block);
                            return counted_block(std::realloc(block, size));
                          },
                          [](void* block, std::size_t /*size*/) { free_block(block); });
}

}  // namespace everypath::cli

// A sanitizer brings its own `new`, and pairs it with its own `delete`.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
[[gnu::noinline]] void* operator new(std::size_t size) {
  return everypath::cli::counted_block(std::malloc(size == 0 ? 1 : size));
}
[[gnu::noinline]] void operator delete(void* block) noexcept { everypath::cli::free_block(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
  everypath::cli::free_block(block);
}
#endif
