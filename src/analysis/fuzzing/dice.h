#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>

namespace everypath::fuzzing {

/// Random draws that are the same on every platform, as the standard distributions are not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  /// `limit` is above zero.
  std::size_t below(std::size_t limit) { return engine_() % limit; }
  bool one_in(std::size_t chances) { return below(chances) == 0; }
  /// Below `limit`, and mostly much so.
  std::size_t small(std::size_t limit) { return below(below(limit) + 1); }
  /// `options` is not empty.
  template <typename Range>
  decltype(auto) pick(Range& options) {
    return options[below(std::size(options))];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace everypath::fuzzing
