#pragma once

#include <optional>

#include "term/evaluation/model.h"
#include "term/term.h"

namespace everypath {

/// What a concolic run makes of `condition`: each `select` in it goes the way that it goes under
/// `model`, and the result says so too. So the result implies `condition`. Nothing if it would
/// still be large.
std::optional<Bool> straighten(const Bool& condition, const Model& model);

}  // namespace everypath
