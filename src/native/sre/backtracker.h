#pragma once

#include <optional>

#include "native/sre/program.h"
#include "native/sre/request.h"
#include "native/sre/subject.h"
#include "support/budget.h"

namespace everypath::sre {

/// Tries the ways to match one after another, in CPython's order. `request.from` is a constant.
/// `Subject` is a `ConstantSubject` or a `ForkingSubject`.
template <typename Subject>
std::optional<Slots> backtrack(const Program& program, const Subject& subject,
                               const Request& request, Budget& budget);

}  // namespace everypath::sre
