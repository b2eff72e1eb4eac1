#pragma once

#include <utility>

#include "model/step.h"
#include "model/text/text.h"
#include "model/type.h"
#include "model/value.h"

/// The methods of str and bytes that are one formula. The prelude has the rest, and takes over
/// where one of these declines.
namespace everypath::text_methods {

// search.cpp
Bool contains(Step& step, const Text& text, const Value& wanted);
Value startswith(Step& step, Arguments arguments);
Value endswith(Step& step, Arguments arguments);
Value find(Step& step, Arguments arguments);
Value rfind(Step& step, Arguments arguments);
Value index(Step& step, Arguments arguments);
Value rindex(Step& step, Arguments arguments);
Value count(Step& step, Arguments arguments);
Value partition(Step& step, Arguments arguments);
Value rpartition(Step& step, Arguments arguments);
Value removeprefix(Step& step, Arguments arguments);
Value removesuffix(Step& step, Arguments arguments);

// pieces.cpp
/// The bounds of the first run without white space from `start` on; empty at the end if none.
std::pair<Int, Int> next_word(Step& step, const Text& text, const Int& start);
Value strip(Step& step, Arguments arguments);
Value lstrip(Step& step, Arguments arguments);
Value rstrip(Step& step, Arguments arguments);
Value join(Step& step, Arguments arguments);
Value replace(Step& step, Arguments arguments);

// letters.cpp
Value is_made_of(Step& step, const Value& self, Property property);
template <Property property>
Value is_all(Step& step, Arguments arguments) {
  return is_made_of(step, arguments[0], property);
}
Value isascii(Step& step, Arguments arguments);
Value isprintable(Step& step, Arguments arguments);
Value isidentifier(Step& step, Arguments arguments);
Value islower(Step& step, Arguments arguments);
Value isupper(Step& step, Arguments arguments);
Value istitle(Step& step, Arguments arguments);
Value lower(Step& step, Arguments arguments);
Value upper(Step& step, Arguments arguments);
Value casefold(Step& step, Arguments arguments);
Value swapcase(Step& step, Arguments arguments);

}  // namespace everypath::text_methods
