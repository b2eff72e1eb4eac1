#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>

namespace everypath {

enum class Limit : std::uint8_t { kTime, kMemory, kInterrupt };

/// Unwinds an analysis to the place that reports what it has found so far.
class LimitReached : public std::exception {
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
    if (--ticks_left_ == 0) {
      ticks_left_ = kTicksPerCheck;
      check();
    }
  }
  /// Throws `LimitReached` unless `bytes` more would fit. Call it before a large allocation.
  void reserve(double bytes) const;

  /// Whether time is up or the user has interrupted. Another thread may ask.
  [[nodiscard]] bool expired() const;
  [[nodiscard]] Clock::time_point deadline() const { return deadline_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  static constexpr std::uint32_t kTicksPerCheck = 256;

  Clock::time_point deadline_ = Clock::time_point::max();
  std::size_t bytes_ = SIZE_MAX;
  const std::atomic<bool>* interrupt_ = nullptr;
  std::uint32_t ticks_left_ = kTicksPerCheck;
};

}  // namespace everypath
