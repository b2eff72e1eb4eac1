#pragma once

#include <atomic>

#include "support/budget.h"
#include "support/override.h"

namespace everypath {

/// Names the budget that a worker process is held to where nothing polls it. A worker that is far
/// past that budget ends (`workers/limits.h`). Outside a worker this has no effect.
class Enforcement {
 public:
  struct Terms {
    const Budget* budget = nullptr;  // whatever is assigned to it; null for no limit
    bool is_for_import = false;      // so every function of the module would pass it too
  };

  explicit Enforcement(Terms terms) : terms_(current_, terms) {}

  /// A signal handler may ask.
  static const Terms& current() { return current_; }

  /// Whether the process was past its memory limit a moment ago. Any thread may look.
  static inline std::atomic<bool> lacks_memory = false;

 private:
  static inline constinit thread_local Terms current_{nullptr, false};

  Override<Terms> terms_;
};

}  // namespace everypath
