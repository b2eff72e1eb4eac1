#pragma once

namespace everypath::cli {

/// Makes big integers count toward `thread_memory`. Linking this in does the same for `new`, and
/// with glibc for `malloc`, where Z3 gets its memory.
void count_allocations();

/// Sets glibc's `malloc` up for many short analyses. Elsewhere it does nothing.
void tune_allocator();

}  // namespace everypath::cli
