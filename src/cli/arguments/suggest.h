#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace everypath::cli {

/// The candidate that `word` most likely is a slip for, or empty if none is close.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

/// "; did you mean `x`?" with the nearest candidate, or else "; " and `otherwise`.
std::string advice(std::string_view word, const std::vector<std::string>& candidates,
                   std::string_view otherwise);

/// The same, listing the candidates where none is close.
std::string advice(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace everypath::cli
