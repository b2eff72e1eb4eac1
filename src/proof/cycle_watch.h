#pragma once

#include <cstddef>
#include <cstdint>

#include "machine/machine.h"

namespace everypath {

/// Ends a run in a violation once a `while` loop comes back to the same state, with no choice and
/// no effect on the way. It compares each round with an earlier one, which it renews ever more
/// rarely, so it finds a cycle of any length.
class CycleWatch {
 public:
  void on_entry(const Frame& frame);
  void on_loop_head(Machine& machine, std::size_t loop);

 private:
  struct Landmark;

  bool is_watching_ = false;
  std::uint64_t effects_ = 0;  // calls that may have reached the outside world
};

}  // namespace everypath
