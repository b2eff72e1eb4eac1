#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "syntax/ast_expr.h"
#include "syntax/tokens/token.h"

/// How operators are spelled and how tightly they bind, for the parser and the printer alike.
namespace everypath::syntax {

enum class Precedence : std::uint8_t {
  kYield,
  kWalrus,
  kConditional,  // and `lambda`
  kOr,
  kAnd,
  kNot,
  kCompare,
  kBitOr,
  kBitXor,
  kBitAnd,
  kShift,
  kSum,
  kProduct,
  kSign,
  kPower,
  kAwait,
  kAtom,
};

constexpr Precedence tighter(Precedence precedence) {
  return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

struct BinaryOperator {
  BinaryOp op;
  Symbol symbol;
  Symbol augmented;
  Precedence precedence;

  /// `**` groups to the right, and takes a sign there.
  [[nodiscard]] constexpr Precedence left() const {
    return op == BinaryOp::kPower ? Precedence::kAwait : precedence;
  }
  [[nodiscard]] constexpr Precedence right() const {
    return op == BinaryOp::kPower ? Precedence::kSign : tighter(precedence);
  }
};

/// In the order of `BinaryOp`.
inline constexpr std::array<BinaryOperator, 13> kBinaryOperators = {{
    {BinaryOp::kAdd, "+", "+=", Precedence::kSum},
    {BinaryOp::kSubtract, "-", "-=", Precedence::kSum},
    {BinaryOp::kMultiply, "*", "*=", Precedence::kProduct},
    {BinaryOp::kMatrixMultiply, "@", "@=", Precedence::kProduct},
    {BinaryOp::kDivide, "/", "/=", Precedence::kProduct},
    {BinaryOp::kFloorDivide, "//", "//=", Precedence::kProduct},
    {BinaryOp::kModulo, "%", "%=", Precedence::kProduct},
    {BinaryOp::kPower, "**", "**=", Precedence::kPower},
    {BinaryOp::kShiftLeft, "<<", "<<=", Precedence::kShift},
    {BinaryOp::kShiftRight, ">>", ">>=", Precedence::kShift},
    {BinaryOp::kBitOr, "|", "|=", Precedence::kBitOr},
    {BinaryOp::kBitXor, "^", "^=", Precedence::kBitXor},
    {BinaryOp::kBitAnd, "&", "&=", Precedence::kBitAnd},
}};

constexpr const BinaryOperator& operator_of(BinaryOp op) {
  return kBinaryOperators[static_cast<std::size_t>(op)];
}

/// The operator whose `field`, plain or augmented, is `token`, or null.
inline const BinaryOperator* find_operator(const Token& token, Symbol BinaryOperator::* field) {
  if (token.kind != TokenKind::kSymbol) return nullptr;
  for (const BinaryOperator& candidate : kBinaryOperators) {
    if (token.is(candidate.*field)) return &candidate;
  }
  return nullptr;
}

}  // namespace everypath::syntax
