#pragma once

#include <atomic>
#include <cstdint>

#include "support/budget.h"
#include "support/override.h"

namespace everypath {

/// Names the budget that a worker process is held to where nothing polls it. A worker that is far
/// past that budget ends (`workers/limits.h`). Outside a worker this has no effect.
class Enforcement {
 public:
  enum class Phase : std::uint8_t {
    kAnalysis,
    kImport,      // of the function's module, which all of its functions need
    kLateImport,  // of what one function imports as it runs
  };
  struct Terms {
    const Budget* budget = nullptr;  // whatever is assigned to it; null for no limit
    Phase phase = Phase::kAnalysis;
  };

  explicit Enforcement(Terms terms) : terms_(current_, terms) {}

  /// A signal handler may ask.
  static const Terms& current() { return current_; }

  /// Whether the process was past its memory limit a moment ago. Any thread may look.
  static inline std::atomic<bool> lacks_memory = false;

 private:
  static inline constinit thread_local Terms current_{nullptr, Phase::kAnalysis};

  Override<Terms> terms_;
};

}  // namespace everypath
