#include <vector>

#include "term/folding/linear.h"
#include "term/node.h"
#include "term/rewriting/substitute.h"

namespace everypath {
namespace {

Term rebuild_sum(std::span<const Term> operands) {
  SumBuilder sum;
  sum.add(1, Int(operands[0]));
  for (std::size_t at = 1; at < operands.size(); at += 2) {
    sum.add(Int(operands[at]), Int(operands[at + 1]));
  }
  return sum.sum();
}

Term rebuild_product(std::span<const Term> factors) {
  Int product = 1;
  for (const Term& factor : factors) product = product * Int(factor);
  return product;
}

Term rebuild_float_operation(Op op, std::span<const Term> operands) {
  const auto at = [&](std::size_t index) { return Float(operands[index]); };
  switch (op) {
    case Op::kFloatAdd:
      return at(0) + at(1);
    case Op::kFloatSubtract:
      return at(0) - at(1);
    case Op::kFloatMultiply:
      return at(0) * at(1);
    case Op::kFloatDivide:
      return at(0) / at(1);
    case Op::kFloatNegate:
      return -at(0);
    case Op::kFloatAbs:
      return abs(at(0));
    case Op::kFloatSqrt:
      return sqrt(at(0));
    case Op::kFloatEqual:
      return at(0) == at(1);
    case Op::kFloatLess:
      return at(0) < at(1);
    case Op::kFloatAtMost:
      return at(0) <= at(1);
    case Op::kIsNan:
      return is_nan(at(0));
    case Op::kIsInfinite:
      return is_infinite(at(0));
    case Op::kSignBit:
      return sign_bit(at(0));
    default:
      return round_to_int(at(0), static_cast<Rounding>(Int(operands[1]).immediate()));
  }
}

}  // namespace

Term with_operands(const Term& term, std::span<const Term> operands) {
  if (operands.empty()) return term;
  const auto integer = [&](std::size_t index) { return Int(operands[index]); };
  const auto condition = [&](std::size_t index) { return Bool(operands[index]); };
  switch (op_of(term)) {
    case Op::kApply:
      return store_of(term).nodes().intern(Op::kApply, term.sort(), operands,
                                           symbolic_node(term)->label);
    case Op::kSelect:
      if (term.sort() == Sort::kInt) return select(condition(0), integer(1), integer(2));
      return select(condition(0), Float(operands[1]), Float(operands[2]));
    case Op::kSum:
      return rebuild_sum(operands);
    case Op::kProduct:
      return rebuild_product(operands);
    case Op::kDiv:
      return floor_div(integer(0), integer(1));
    case Op::kMod:
      return floor_mod(integer(0), integer(1));
    case Op::kBitAnd:
      return bit_and(integer(0), integer(1));
    case Op::kBitOr:
      return bit_or(integer(0), integer(1));
    case Op::kBitXor:
      return bit_xor(integer(0), integer(1));
    case Op::kLookup:
      return lookup(table_of(term), integer(0));
    case Op::kNot:
      return !condition(0);
    case Op::kAnd:
      return conjunction(std::vector<Bool>(operands.begin(), operands.end()));
    case Op::kIff:
      return iff(condition(0), condition(1));
    case Op::kAtMost:
      return integer(0) <= integer(1);
    case Op::kEqual:
      return integer(0) == integer(1);
    case Op::kToFloat:
      return to_float(integer(0));
    default:
      return rebuild_float_operation(op_of(term), operands);
  }
}

}  // namespace everypath
