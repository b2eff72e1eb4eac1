#include "support/budget.h"

#include <algorithm>

#include "support/memory.h"

namespace everypath {
namespace {

std::size_t bytes_in_use() {
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(thread_bytes, 0));
}

}  // namespace

Budget::Budget(std::optional<double> seconds, std::size_t bytes, const std::atomic<bool>* interrupt)
    : bytes_(std::max(bytes, bytes + bytes_in_use())), interrupt_(interrupt) {
  constexpr double kForever = 1e9;  // beyond it the clock's count would overflow
  if (seconds && *seconds < kForever) {
    const std::chrono::duration<double> allowed(*seconds);
    deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(allowed);
  }
}

void Budget::check() const {
  if (interrupt_ && *interrupt_) throw LimitReached(Limit::kInterrupt);
  if (Clock::now() >= deadline_) throw LimitReached(Limit::kTime);
  reserve(0);
}

void Budget::reserve(double bytes) const {
  if (bytes + static_cast<double>(bytes_in_use()) > static_cast<double>(bytes_))
    throw LimitReached(Limit::kMemory);
}

bool Budget::expired() const { return (interrupt_ && *interrupt_) || Clock::now() >= deadline_; }

}  // namespace everypath
