#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "syntax/ast_expr.h"
#include "syntax/token.h"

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
  ast::BinaryOp op;
  Symbol symbol;
  Symbol augmented;
  Precedence precedence;

  /// `**` groups to the right, and takes a sign there.
  [[nodiscard]] constexpr Precedence left() const {
    return op == ast::BinaryOp::kPower ? Precedence::kAwait : precedence;
  }
  [[nodiscard]] constexpr Precedence right() const {
    return op == ast::BinaryOp::kPower ? Precedence::kSign : tighter(precedence);
  }
};

/// In the order of `ast::BinaryOp`.
inline constexpr std::array<BinaryOperator, 13> kBinaryOperators = {{
    {ast::BinaryOp::kAdd, "+", "+=", Precedence::kSum},
    {ast::BinaryOp::kSubtract, "-", "-=", Precedence::kSum},
    {ast::BinaryOp::kMultiply, "*", "*=", Precedence::kProduct},
    {ast::BinaryOp::kMatrixMultiply, "@", "@=", Precedence::kProduct},
    {ast::BinaryOp::kDivide, "/", "/=", Precedence::kProduct},
    {ast::BinaryOp::kFloorDivide, "//", "//=", Precedence::kProduct},
    {ast::BinaryOp::kModulo, "%", "%=", Precedence::kProduct},
    {ast::BinaryOp::kPower, "**", "**=", Precedence::kPower},
    {ast::BinaryOp::kShiftLeft, "<<", "<<=", Precedence::kShift},
    {ast::BinaryOp::kShiftRight, ">>", ">>=", Precedence::kShift},
    {ast::BinaryOp::kBitOr, "|", "|=", Precedence::kBitOr},
    {ast::BinaryOp::kBitXor, "^", "^=", Precedence::kBitXor},
    {ast::BinaryOp::kBitAnd, "&", "&=", Precedence::kBitAnd},
}};

constexpr const BinaryOperator& operator_of(ast::BinaryOp op) {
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
