#pragma once

#include <cstddef>
#include <functional>

namespace everypath {

/// The cores that this process may use.
unsigned available_cores();

/// Calls `work` on a stack of `kAnalysisStackBytes`, and passes on what it throws.
void run_on_large_stack(const std::function<void()>& work);

/// Calls `work` with each index below `count`, on this thread and up to `jobs - 1` more with large
/// stacks. After an exception no more work is begun, and it is passed on.
void for_each_index(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

}  // namespace everypath
