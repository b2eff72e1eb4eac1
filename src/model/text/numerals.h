#pragma once

#include <optional>
#include <string_view>

#include "model/sequences/sequence.h"
#include "model/step.h"
#include "model/text/text.h"

/// Ints as text, and text as ints.
namespace everypath {

/// The digits of `number` in lower case, after a minus sign if it has one. It never forks.
/// They are exact up to 2^64; beyond that, a symbolic number's are open functions of it.
Sequence numeral_of(Step& step, const Int& number, int radix);
/// The letter at `index` in a numeral of that size.
Int numeral_letter(Step& step, const SequenceNode::Numeral& numeral, const Int& size,
                   const Int& index);

// The names of those open functions.
inline constexpr std::string_view kDigitCountSymbol = "digit count";  // of magnitude and radix
inline constexpr std::string_view kDigitSymbol = "digit";  // of magnitude, radix and place

/// Without the white space that `int` and `float` allow around a number.
Value trim_numeral(Step& step, const Text& text);
/// `int(text, base)`, or nothing where the text is malformed. `base` is 0 or from 2 to 36.
std::optional<Int> read_int(Step& step, const Text& text, int base);

}  // namespace everypath
