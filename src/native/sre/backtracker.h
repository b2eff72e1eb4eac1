#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "native/sre/program.h"
#include "native/sre/subject.h"
#include "support/budget.h"

namespace everypath::sre {

/// What is asked of a pattern.
struct Request {
  Mode mode = Mode::kMatch;
  Int from;                   // at most the end of the subject
  bool must_advance = false;  // an empty match at `from` does not count
};

/// The slots of a match, as `start_slot` lays them out.
using Slots = std::vector<Int>;

/// Tries the ways to match one after another, in CPython's order. `request.from` is a constant.
/// `Subject` is a `ConstantSubject` or a `ForkingSubject`.
template <typename Subject>
std::optional<Slots> backtrack(const Program& program, const Subject& subject,
                               const Request& request, Budget& budget);

}  // namespace everypath::sre
