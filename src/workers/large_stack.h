#pragma once

#include <cstddef>
#include <functional>

namespace everypath::workers {

/// What an analysis needs.
inline constexpr std::size_t kLargeStackBytes = std::size_t{256} << 20;

/// Calls `work` on such a stack, and passes on what it throws. The workers that it starts have one
/// too.
void run_on_large_stack(const std::function<void()>& work);

/// Whether an address lies just past the end of that stack. A signal handler may ask.
bool overflows_large_stack(const void* address);

}  // namespace everypath::workers
