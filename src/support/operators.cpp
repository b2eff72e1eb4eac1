#include "support/operators.h"

#include <array>

namespace everypath {

std::string_view symbol_of(UnaryOp op) {
  static constexpr std::array kSymbols{"-", "+", "~"};
  return kSymbols.at(static_cast<std::size_t>(op));
}

std::string_view symbol_of(BinaryOp op) {
  static constexpr std::array kSymbols{"+",  "-",  "*",  "@", "/", "//", "%",
                                       "**", "<<", ">>", "|", "^", "&",  "/"};
  return kSymbols.at(static_cast<std::size_t>(op));
}

std::string_view symbol_of(CompareOp op) {
  static constexpr std::array kSymbols{"==", "!=", "<", "<=", ">", ">="};
  return kSymbols.at(static_cast<std::size_t>(op));
}

}  // namespace everypath
