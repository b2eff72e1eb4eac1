#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/step.h"
#include "model/value.h"
#include "native/sre/program.h"

/// What goes through all the matches in a constant text. Each gives nothing for any other text, for
/// which `_sre.py` has a loop.
namespace everypath::sre {

/// At most `limit` times, unless that is zero.
std::optional<Value> split_constant(Step& step, const Program& program, const Value& text,
                                    const Value& limit);
std::optional<Value> find_all_in_constant(Step& step, const Program& program, const Value& text,
                                          const Value& start, const Value& end);

}  // namespace everypath::sre
