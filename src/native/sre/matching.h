#pragma once

#include <cstdint>
#include <optional>

#include "model/step.h"
#include "model/text/text.h"
#include "native/sre/program.h"
#include "native/sre/request.h"

namespace everypath::sre {

/// Matches in `text[:end]`, by whichever matcher suits the pattern and what is known of the text.
std::optional<Slots> find_slots(Step& step, const Program& program, const Text& text,
                                const Int& end, const Request& request);

/// What a group has captured between the bounds in its slots, or nothing if it took no part.
std::optional<Value> text_of_group(Step& step, const Program& program, const Text& text,
                                   std::uint32_t group, const Int& start, const Int& end);

}  // namespace everypath::sre
