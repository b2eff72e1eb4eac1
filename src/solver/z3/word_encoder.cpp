#include "solver/z3/word_encoder.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>

#include "term/bigint.h"

namespace everypath {
namespace {

/// Wider words would take too long to turn into gates.
constexpr unsigned kMaxWordWidth = 1200;
/// The width of every argument of a function.
constexpr unsigned kArgumentWidth = 72;

void require_narrow(unsigned width) {
  if (width > kMaxWordWidth) throw Z3Error("a number is too wide for a bit-vector");
}

unsigned signed_width(const Int& constant) {
  return static_cast<unsigned>(bit_length((constant < 0).is_true() ? -constant - 1 : constant)) + 1;
}

unsigned signed_width(const Interval& range) {
  if (!range.lower || !range.upper) return UINT_MAX;
  return std::max(signed_width(Int(*range.lower)), signed_width(Int(*range.upper)));
}

}  // namespace

unsigned WordEncoder::width_of(const Z3Expr& word) const {
  return LIBZ3(get_bv_sort_size)(z3().raw(), LIBZ3(get_sort)(z3().raw(), word));
}

Z3Sort WordEncoder::word_sort(unsigned width) const {
  require_narrow(width);
  return z3().make<Z3Sort>(LIBZ3(mk_bv_sort), width);
}

Z3Expr WordEncoder::resized(const Z3Expr& word, unsigned width) const {
  require_narrow(width);
  const unsigned before = width_of(word);
  if (width == before) return word;
  return width > before ? z3().make(LIBZ3(mk_sign_ext), width - before, word)
                        : z3().make(LIBZ3(mk_extract), width - 1, 0U, word);
}

Z3Expr WordEncoder::word(const Int& constant) const {
  return z3_numeral(z3(), constant, word_sort(signed_width(constant)));
}

template <typename Function>
Z3Expr WordEncoder::aligned(Function function, const Z3Expr& left, const Z3Expr& right,
                            unsigned extra) const {
  const unsigned width = std::max(width_of(left), width_of(right)) + extra;
  return z3().make(function, resized(left, width), resized(right, width));
}

Z3Expr WordEncoder::times(const Z3Expr& left, const Z3Expr& right) const {
  return aligned(LIBZ3(mk_bvmul), left, right, std::min(width_of(left), width_of(right)));
}

Z3Expr WordEncoder::encode_arithmetic(const Term& term, std::span<const Z3Expr> operands) {
  switch (op_of(term)) {
    case Op::kConstant:
      return word(Int(term));
    case Op::kSelect: {
      const unsigned width = std::max(width_of(operands[1]), width_of(operands[2]));
      return z3().make(LIBZ3(mk_ite), operands[0], resized(operands[1], width),
                       resized(operands[2], width));
    }
    case Op::kSum:
      return sum(term, operands);
    case Op::kProduct: {
      Z3Expr product = operands[0];
      for (const Z3Expr& factor : operands.subspan(1)) product = times(product, factor);
      return product;
    }
    case Op::kDiv:
    case Op::kMod:
      return division(term, operands);
    case Op::kBitAnd:
      return aligned(LIBZ3(mk_bvand), operands[0], operands[1]);
    case Op::kBitOr:
      return aligned(LIBZ3(mk_bvor), operands[0], operands[1]);
    case Op::kBitXor:
      return aligned(LIBZ3(mk_bvxor), operands[0], operands[1]);
    case Op::kAtMost:
      return aligned(LIBZ3(mk_bvsle), operands[0], operands[1]);
    case Op::kEqual:
      return aligned(LIBZ3(mk_eq), operands[0], operands[1]);
    case Op::kToFloat:
      return z3().make(LIBZ3(mk_fpa_to_fp_signed), nearest_even(), operands[0],
                       z3_sort(z3(), Sort::kFloat));
    case Op::kRoundToInt:
      return rounded(term, operands[0]);
    default:
      return unknown(term, operands);
  }
}

Z3Expr WordEncoder::sum(const Term& term, std::span<const Z3Expr> operands) const {
  Z3Expr total = operands[0];
  for (std::size_t at = 1; at < operands.size(); at += 2) {
    const Int coefficient(operands_of(term)[at]);
    const Int magnitude = abs(coefficient);
    const Z3Expr multiple =
        same(magnitude, Int(1)) ? operands[at + 1] : times(word(magnitude), operands[at + 1]);
    total = aligned((coefficient < 0).is_true() ? LIBZ3(mk_bvsub) : LIBZ3(mk_bvadd), total,
                    multiple, 1);
  }
  return resized(total, std::min(width_of(total), signed_width(range_of(term))));
}

Z3Expr WordEncoder::division(const Term& term, std::span<const Z3Expr> operands) const {
  const bool is_quotient = op_of(term) == Op::kDiv;
  const unsigned width = std::max(width_of(operands[0]), width_of(operands[1])) + 2;
  const Z3Expr dividend = resized(operands[0], width);
  const Z3Expr divisor = resized(operands[1], width);
  const auto literal = [&](const Int& value) { return z3_numeral(z3(), value, word_sort(width)); };

  const Int exact_divisor(operands_of(term)[1]);
  if (exact_divisor.is_constant() && same(bit_and(exact_divisor, exact_divisor - 1), Int(0))) {
    if (is_quotient)
      return z3().make(LIBZ3(mk_bvashr), dividend, literal(bit_length(exact_divisor) - 1));
    return resized(z3().make(LIBZ3(mk_bvand), dividend, literal(exact_divisor - 1)),
                   signed_width(exact_divisor));
  }
  const Z3Expr rest = z3().make(LIBZ3(mk_bvsmod), dividend, divisor);
  const Z3Expr result =
      is_quotient ? z3().make(LIBZ3(mk_bvsdiv), z3().make(LIBZ3(mk_bvsub), dividend, rest), divisor)
                  : rest;
  return z3().make(LIBZ3(mk_ite), z3().make(LIBZ3(mk_eq), divisor, literal(0)),
                   is_quotient ? literal(0) : dividend, result);
}

Z3Expr WordEncoder::confined(const Z3Expr& word, unsigned width) {
  Z3Expr result = resized(word, width);
  if (width < width_of(word)) {
    side_conditions_.push_back(aligned(LIBZ3(mk_eq), result, word));
    is_complete_ = false;
  }
  return result;
}

Z3Expr WordEncoder::unknown(const Term& term, std::span<const Z3Expr> operands) {
  std::vector<Z3Expr> arguments;
  for (const Z3Expr& operand : operands) arguments.push_back(confined(operand, kArgumentWidth));
  if (term.sort() != Sort::kInt) {
    return z3().apply(z3_name(term), arguments, z3_sort(z3(), term.sort()));
  }
  // All the applications of a function must have one width.
  const Interval range = range_of(term);
  const unsigned needed = signed_width(bounds_(Int(term)));
  const unsigned width = std::min(operands.empty() ? needed : signed_width(range), width_);
  is_complete_ = is_complete_ && needed <= width;

  Z3Expr value = z3().apply(z3_name(term), arguments, word_sort(width));
  if (range.lower) side_conditions_.push_back(aligned(LIBZ3(mk_bvsge), value, word(*range.lower)));
  if (range.upper) side_conditions_.push_back(aligned(LIBZ3(mk_bvsle), value, word(*range.upper)));
  return value;
}

Z3Expr WordEncoder::rounded(const Term& term, const Z3Expr& value) {
  constexpr std::array kModes = {LIBZ3(mk_fpa_rtn), LIBZ3(mk_fpa_rtp), LIBZ3(mk_fpa_rtz),
                                 LIBZ3(mk_fpa_rne)};
  const auto mode = static_cast<std::size_t>(Int(operands_of(term)[1]).immediate());
  const unsigned magnitude_bits = std::max(width_, 64U);
  const unsigned width = magnitude_bits + 2;

  const Z3Expr is_special = z3().join(LIBZ3(mk_or), {z3().make(LIBZ3(mk_fpa_is_nan), value),
                                                     z3().make(LIBZ3(mk_fpa_is_infinite), value)});
  const Z3Expr limit = encode(Float(std::ldexp(1.0, static_cast<int>(magnitude_bits))));
  const Z3Expr fits = z3().make(LIBZ3(mk_fpa_leq), z3().make(LIBZ3(mk_fpa_abs), value), limit);
  side_conditions_.push_back(z3().join(LIBZ3(mk_or), {is_special, fits}));
  is_complete_ = false;
  return z3().make(LIBZ3(mk_ite), is_special, z3_numeral(z3(), 0, word_sort(width)),
                   z3().make(LIBZ3(mk_fpa_to_sbv), z3().make(kModes.at(mode)), value, width));
}

}  // namespace everypath
