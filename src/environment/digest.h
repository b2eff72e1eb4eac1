#pragma once

#include <string>
#include <string_view>

namespace everypath::environment {

/// The first half of the SHA-256, in hexadecimal.
std::string digest_of(std::string_view bytes);

}  // namespace everypath::environment
