#pragma once

#include <string_view>

#include "model/step.h"
#include "model/value.h"

/// The commonest uses of `format` and `%`: a constant template, and values that print without any
/// Python code. Each declines all else, and whatever would raise, for the prelude to take.
namespace everypath::plain_formats {

/// A field with its conversion, which is 0 or the letter after `!`, and its specification.
Value field(Step& step, const Value& value, char32_t conversion, std::u32string_view specification);
/// `text.format(*positional, **named)`, where these are a tuple and a dict.
Value fill(Step& step, const Value& text, const Value& positional, const Value& named);
/// `text % given`.
Value interpolate(Step& step, const Value& text, const Value& given);

}  // namespace everypath::plain_formats
