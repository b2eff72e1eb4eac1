#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/step.h"
#include "model/value.h"

/// Arguments of intrinsics, in the form that a C library takes.
namespace everypath {

/// The content of a bytes, or of a str in Latin-1, if it is all constants.
std::optional<std::string> constant_octets(const Value& text);
/// The same where the prelude has made sure that it is.
std::string octets_of(Step& step, const Value& text);
/// An int that is known to fit. The path forks over its values.
std::int64_t machine_int(Step& step, const Value& number);

}  // namespace everypath
