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

CompareOp mirrored(CompareOp op) {
  // clang-format off
  switch (op) {
    case CompareOp::kLess: return CompareOp::kGreater;
    case CompareOp::kLessEqual: return CompareOp::kGreaterEqual;
    case CompareOp::kGreater: return CompareOp::kLess;
    case CompareOp::kGreaterEqual: return CompareOp::kLessEqual;
    default: return op;
  }
  // clang-format on
}

}  // namespace everypath
