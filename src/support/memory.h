#pragma once

#include <cstddef>

namespace everypath {

/// What this thread has allocated, less what it has freed. It stays zero unless the program
/// counts its allocations, as the command does.
inline thread_local std::ptrdiff_t thread_bytes = 0;

}  // namespace everypath
