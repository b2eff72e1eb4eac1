#pragma once

#include <optional>

#include "model/step.h"
#include "native/sre/program.h"
#include "native/sre/request.h"
#include "native/sre/subject.h"

namespace everypath::sre {

/// A match in fresh symbols, or none, in a subject of any length. The path forks, and each side
/// learns what it implies. That over-approximates: the real outcome fits, and others may.
std::optional<Slots> outline_match(Step& step, const Program& program,
                                   const SymbolicSubject& subject, const Request& request);

}  // namespace everypath::sre
