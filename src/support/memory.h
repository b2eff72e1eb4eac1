#pragma once

#include <cstddef>

namespace everypath {

/// What a thread has allocated, less what it has freed. It stays zero unless the program counts
/// its allocations, as the command does.
struct MemoryUse {
  std::ptrdiff_t bytes = 0;
  std::ptrdiff_t blocks = 0;
};
inline constinit thread_local MemoryUse thread_memory;

}  // namespace everypath
