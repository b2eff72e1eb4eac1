#pragma once

#include "model/step.h"
#include "model/value.h"

/// Text for None, bools, ints, floats, str and bytes. These decline any other value.
namespace everypath {

Value scalar_str(Step& step, const Value& value);
Value scalar_repr(Step& step, const Value& value);

/// Whether the text of a value can be had without running any of the program's code.
bool prints_plainly(Step& step, const Value& value);
/// The symbolic int or float whose `repr` made this very str. Unbound where that is not known.
Value number_printed_as(const Value& text);

}  // namespace everypath
