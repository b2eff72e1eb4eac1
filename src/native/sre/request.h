#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "term/term.h"

namespace everypath::sre {

enum class Mode : std::uint8_t { kMatch, kFullMatch, kSearch };

/// What is asked of a pattern.
struct Request {
  Mode mode = Mode::kMatch;
  Int from;                   // from zero to the end of the subject
  bool must_advance = false;  // an empty match at `from` does not count
};

/// What a match has found: the start and the end of each group, or -1, and then the number of the
/// group that was closed last, or -1.
using Slots = std::vector<Int>;
constexpr std::size_t start_slot(std::size_t group) { return 2 * group; }
constexpr std::size_t end_slot(std::size_t group) { return 2 * group + 1; }

/// The answer on symbolic text.
struct Outcome {
  Bool matches;
  Slots slots;  // they mean nothing unless it matches
};

}  // namespace everypath::sre
