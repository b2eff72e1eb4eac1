#pragma once

#include <cstdint>
#include <string_view>

namespace everypath {

enum class UnaryOp : std::uint8_t { kNegate, kPlus, kInvert };

enum class BinaryOp : std::uint8_t {
  kAdd,
  kSubtract,
  kMultiply,
  kMatrixMultiply,
  kDivide,
  kFloorDivide,
  kModulo,
  kPower,
  kShiftLeft,
  kShiftRight,
  kBitOr,
  kBitXor,
  kBitAnd,
  kTruncateDivide,  // SIMPL's `/`, on integers alone
};

enum class CompareOp : std::uint8_t {
  kEqual,
  kNotEqual,
  kLess,
  kLessEqual,
  kGreater,
  kGreaterEqual,
};

std::string_view symbol_of(UnaryOp op);
std::string_view symbol_of(BinaryOp op);
std::string_view symbol_of(CompareOp op);

/// What says the same once the operands have changed sides.
CompareOp mirrored(CompareOp op);

}  // namespace everypath
