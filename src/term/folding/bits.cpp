#include <optional>

#include "term/bigint.h"
#include "term/folding/linear.h"
#include "term/node.h"

namespace everypath {
namespace {

/// A mask with more runs of ones is left to the solver.
constexpr int kMaxMaskRuns = 32;

/// `value & mask` by division: each run of ones cuts a field out of the value.
std::optional<Int> masked(const Int& value, const mpz_class& mask) {
  if (mask < 0) {
    const std::optional<Int> cleared = masked(value, ~mask);
    return cleared ? std::optional(value - *cleared) : std::nullopt;
  }
  constexpr mp_bitcnt_t kNoMoreOnes = ~mp_bitcnt_t{0};
  SumBuilder fields;
  mp_bitcnt_t start = mpz_scan1(mask.get_mpz_t(), 0);
  for (int runs = 0; start != kNoMoreOnes; ++runs) {
    if (runs == kMaxMaskRuns) return std::nullopt;
    const mp_bitcnt_t end = mpz_scan0(mask.get_mpz_t(), start);
    const Int unit = power_of_two(start);
    fields.add(unit, floor_mod(floor_div(value, unit), power_of_two(end - start)));
    start = mpz_scan1(mask.get_mpz_t(), end);
  }
  return fields.sum();
}

bool is_one_bit(const Int& value) {
  return range_of(value).is_at_least(0) && range_of(value).is_at_most(1);
}

/// `left & right`, where that can be said without a bit operator.
std::optional<Int> common_bits(const Int& left, const Int& right) {
  if (left.is_immediate() && right.is_immediate()) return left.immediate() & right.immediate();
  if (left.is_constant() && right.is_constant()) return from_mpz(to_mpz(left) & to_mpz(right));
  if (right.is_constant()) return masked(left, to_mpz(right));
  if (left.is_constant()) return masked(right, to_mpz(left));
  if (same(left, right)) return left;
  if (same(left + right, Int(-1))) return 0;
  if (is_one_bit(left)) return select(left == 0, Int(0), floor_mod(right, 2));
  if (is_one_bit(right)) return select(right == 0, Int(0), floor_mod(left, 2));
  return std::nullopt;
}

/// `a` if `whole` is `a ^ part`.
std::optional<Int> xor_without(const Int& whole, const Int& part) {
  if (op_of(whole) != Op::kBitXor) return std::nullopt;
  const std::span<const Term> both = operands_of(whole);
  if (same(both[0], part)) return Int(both[1]);
  if (same(both[1], part)) return Int(both[0]);
  return std::nullopt;
}

}  // namespace

Int bit_and(const Int& left, const Int& right) {
  if (const auto common = common_bits(left, right)) return *common;
  return Int(make_symmetric_node(Op::kBitAnd, Sort::kInt, left, right));
}

Int bit_or(const Int& left, const Int& right) {
  if (const auto common = common_bits(left, right)) return left + right - *common;
  return Int(make_symmetric_node(Op::kBitOr, Sort::kInt, left, right));
}

Int bit_xor(const Int& left, const Int& right) {
  if (const auto other = xor_without(left, right)) return *other;
  if (const auto other = xor_without(right, left)) return *other;
  if (const auto common = common_bits(left, right)) return left + right - 2 * *common;
  return Int(make_symmetric_node(Op::kBitXor, Sort::kInt, left, right));
}

}  // namespace everypath
