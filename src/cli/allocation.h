#pragma once

namespace everypath::cli {

/// Makes big integers count toward `thread_bytes`. Linking this in does the same for `new`.
void count_allocations();

}  // namespace everypath::cli
