#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "syntax/tokens/characters.h"

namespace everypath {

/// The names and numbers in a statement or a message.
inline std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (const auto* at = text.begin(); at != text.end();) {
    const auto* end = std::find_if_not(at, text.end(), syntax::is_name_byte);
    if (at != end) words.emplace_back(at, end);
    at = std::find_if(end, text.end(), syntax::is_name_byte);
  }
  return words;
}

}  // namespace everypath
