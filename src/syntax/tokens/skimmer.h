#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace everypath::syntax {

/// What a quick pass over the body of a function finds, without making tokens.
struct Skimmed {
  std::size_t length = 0;  // up to the end of its last line
  std::uint32_t lines = 0;
  bool yields = false;
  bool names_class = false;     // it has `super` or `__class__`
  bool must_be_parsed = false;  // to tell what it means to the code around it
};

/// `text` starts after the line of a `def`, which is indented by `indent` spaces.
Skimmed skim_body(std::string_view text, std::size_t indent);

}  // namespace everypath::syntax
