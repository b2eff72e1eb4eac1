#pragma once

#include <optional>

#include "model/step.h"
#include "model/value.h"

namespace everypath {

// Each gives nothing where only Python code can compare the keys or the values.

/// Whether each key of `part` is in `whole`; of two dicts, also with an equal value.
std::optional<Bool> table_includes(Step& step, const Value& whole, const Value& part);
/// Of two dicts, or two sets of either kind.
std::optional<Bool> tables_equal(Step& step, const Value& left, const Value& right);

}  // namespace everypath
