#pragma once

#include <cstdint>

#include "model/step.h"
#include "model/type.h"
#include "model/value.h"

/// The methods of str and bytes on plain constants, which is what library code mostly passes. Each
/// declines any other arguments, and whatever would raise, for the general method to take.
namespace everypath::constant_methods {

enum class Side : std::uint8_t { kLeft, kRight, kBoth };

/// `arguments` are the text, and what is sought in it.
Value contains(Step& step, Arguments arguments);
template <Side side>
Value has_affix(Step& step, Arguments arguments);
template <Side side>
Value find(Step& step, Arguments arguments);
template <Side side>
Value index(Step& step, Arguments arguments);
Value count(Step& step, Arguments arguments);
template <Side side>
Value partition(Step& step, Arguments arguments);
template <Side side>
Value strip(Step& step, Arguments arguments);
template <Side side>
Value split(Step& step, Arguments arguments);
Value splitlines(Step& step, Arguments arguments);
Value join(Step& step, Arguments arguments);
Value replace(Step& step, Arguments arguments);
/// `side` is where the text stands.
template <Side side>
Value justify(Step& step, Arguments arguments);
Value translate(Step& step, Arguments arguments);

// These four take only ASCII in a str.
Value lower(Step& step, Arguments arguments);
Value upper(Step& step, Arguments arguments);
Value title(Step& step, Arguments arguments);
Value capitalize(Step& step, Arguments arguments);

}  // namespace everypath::constant_methods
