#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/step.h"
#include "model/value.h"

/// Arguments of intrinsics, in the form that a C library takes.
namespace everypath {

/// The content of a str or bytes, if it is all constants, however it was made.
std::optional<std::u32string> constant_letters(Step& step, const Value& text);
/// The same for a bytes, or a str in Latin-1.
std::optional<std::string> constant_octets(Step& step, const Value& text);
/// The same where the prelude has made sure that it is.
std::string octets_of(Step& step, const Value& text);
/// An int that is known to fit. The path forks over its values.
std::int64_t machine_int(Step& step, const Value& number);

}  // namespace everypath
