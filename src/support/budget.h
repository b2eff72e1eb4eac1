#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>

#include "support/memory.h"

namespace everypath {

enum class Limit : std::uint8_t { kTime, kMemory, kInterrupt };

/// Unwinds an analysis to the place that reports what it has found so far.
class LimitReached : public std::bad_alloc {
 public:
  explicit LimitReached(Limit limit) : limit_(limit) {}
  [[nodiscard]] Limit limit() const { return limit_; }
  [[nodiscard]] const char* what() const noexcept override { return "a limit was reached"; }

 private:
  Limit limit_;
};

/// The time and memory that one function may use. Whatever can run long polls it.
class Budget {
 public:
  using Clock = std::chrono::steady_clock;

  Budget() = default;
  Budget(std::optional<double> seconds, std::size_t bytes, const std::atomic<bool>* interrupt);

  /// Throws `LimitReached` once a limit is passed.
  void check() const;
  /// A `check` for inner loops, which looks at the clock only now and then.
  void tick() {
    const int left = ticks_left_;
    ticks_left_ = left - 1;
    if (left <= 1) {
      ticks_left_ = kTicksPerCheck;
      check();
    }
  }
  /// Throws `LimitReached` unless `bytes` more would fit. Call it before a large allocation.
  void reserve(double bytes) const;

  [[nodiscard]] bool has_room_for(std::size_t bytes) const {
    return bytes <= bytes_ && bytes_in_use() <= bytes_ - bytes;
  }
  /// A signal handler may ask.
  [[nodiscard]] std::optional<Limit> passed_limit() const;
  /// Whether time is up or the user has interrupted. Another thread may ask.
  [[nodiscard]] bool expired() const;
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// Makes this thread's next `tick` check. Gives whether it has checked since the last call.
  static bool hasten_next_check();

 private:
  static constexpr int kTicksPerCheck = 256;

  static std::size_t bytes_in_use() {
    return thread_memory.bytes > 0 ? static_cast<std::size_t>(thread_memory.bytes) : 0;
  }

  // A signal handler changes these.
  static inline constinit thread_local volatile int ticks_left_ = kTicksPerCheck;
  static inline constinit thread_local volatile bool has_checked_ = false;

  Clock::time_point deadline_ = Clock::time_point::max();
  std::size_t bytes_ = SIZE_MAX;
  std::ptrdiff_t blocks_before_ = 0;
  const std::atomic<bool>* interrupt_ = nullptr;
};

}  // namespace everypath
