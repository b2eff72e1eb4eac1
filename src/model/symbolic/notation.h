#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace everypath {

/// Something that a script must import: `Outer.Inner` of the module `shop.cart`.
struct ImportedName {
  std::string module;
  std::string name;  // empty for the module itself
};

/// How a value is written as Python, with holes for its parts.
struct Notation {
  struct Piece {
    enum class Kind : std::uint8_t { kText, kName, kPart, kArguments };

    Kind kind = Kind::kText;
    std::string text;  // of a name: an expression for it in the module under analysis
    ImportedName name;
    std::size_t part = 0;
  };

  std::vector<Piece> pieces;
};

}  // namespace everypath
