#include "solver/z3/encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "term/bigint.h"

namespace everypath {
namespace {

Z3Expr float_numeral(const Z3Context& z3, double value) {
  const auto word = z3.make<Z3Sort>(LIBZ3(mk_bv_sort), 64U);
  const Z3Expr bits = z3.make(LIBZ3(mk_unsigned_int64), std::bit_cast<std::uint64_t>(value), word);
  return z3.make(LIBZ3(simplify), z3.make(LIBZ3(mk_fpa_to_fp_bv), bits, z3_sort(z3, Sort::kFloat)));
}

unsigned checked_depth(const Term& term, const ScopedMap<Encoder::Translation>& translations) {
  constexpr unsigned kMaxDepth = 10'000;
  constexpr unsigned kDepthOfDivision = 30;
  constexpr std::size_t kMaxDegree = 12;
  unsigned depth = 0;
  for (const Term& operand : operands_of(term)) {
    if (const auto* known = translations.find(operand)) depth = std::max(depth, known->depth);
  }
  const Op op = op_of(term);
  depth += op == Op::kDiv || op == Op::kMod || op == Op::kProduct ? kDepthOfDivision : 1;
  if (depth > kMaxDepth) throw Z3Error("a term is too deep");
  if (op == Op::kProduct && operands_of(term).size() > kMaxDegree)
    throw Z3Error("a power is too high");
  return depth;
}

}  // namespace

Z3Sort z3_sort(const Z3Context& z3, Sort sort) {
  if (sort == Sort::kFloat) return z3.make<Z3Sort>(LIBZ3(mk_fpa_sort_double));
  return z3.make<Z3Sort>(sort == Sort::kInt ? LIBZ3(mk_int_sort) : LIBZ3(mk_bool_sort));
}

std::string z3_name(const Term& unknown) {
  if (op_of(unknown) == Op::kVariable) return fmt::format("variable!{:x}", unknown.hash());
  const Symbol& symbol = symbol_of(unknown);
  return fmt::format("{:x}!{}", symbol.hash(), symbol.spec().name);
}

Z3Expr z3_numeral(const Z3Context& z3, const Int& constant, const Z3Sort& sort) {
  if (const auto value = constant.small()) return z3.make(LIBZ3(mk_int64), *value, sort);
  // Z3's arithmetic takes quadratic time, and cannot be interrupted.
  constexpr std::size_t kMostBits = 1 << 15;
  if (bit_length(constant) > kMostBits) throw Z3Error("a number is too long");
  return z3.make(LIBZ3(mk_numeral), to_mpz(constant).get_str().c_str(), sort);
}

Encoder::Encoder(const Z3Context& z3) : z3_(z3) {}

Z3Expr Encoder::nearest_even() const { return z3_.make(LIBZ3(mk_fpa_rne)); }

Z3Expr Encoder::encode(const Term& root) {
  struct Frame {
    const Term* term;
    std::size_t first_operand;
  };
  std::vector<Frame> frames;
  std::vector<Z3Expr> done;
  const auto enter = [&](const Term& term) {
    if (term.is_constant()) return done.push_back(encode_node(term, {}));
    if (const Translation* known = translations_.find(term))
      return done.push_back(known->expression);
    frames.push_back({&term, done.size()});
  };

  for (enter(root); !frames.empty();) {
    const auto [term, first_operand] = frames.back();
    const std::size_t next = done.size() - first_operand;
    if (next < operands_of(*term).size() && looks_inside(*term)) {
      enter(operands_of(*term)[next]);
      continue;
    }
    Z3Expr expression = encode_node(*term, std::span(done).subspan(first_operand));
    translations_.set(*term, {expression, checked_depth(*term, translations_)});
    frames.pop_back();
    done.resize(first_operand);
    done.push_back(std::move(expression));
  }
  return done.back();
}

Z3Expr Encoder::encode_node(const Term& term, std::span<const Z3Expr> operands) {
  const auto unary = [&](auto function) { return z3_.make(function, operands[0]); };
  const auto binary = [&](auto function) { return z3_.make(function, operands[0], operands[1]); };
  const auto rounded = [&](auto function) {
    return z3_.make(function, nearest_even(), operands[0], operands[1]);
  };
  switch (op_of(term)) {
    case Op::kConstant:
      if (term.sort() == Sort::kInt) break;
      if (term.sort() == Sort::kFloat) return float_numeral(z3_, *Float(term).known());
      return z3_.make(Bool(term).is_true() ? LIBZ3(mk_true) : LIBZ3(mk_false));
    case Op::kSelect:
      if (term.sort() == Sort::kInt) break;
      return z3_.make(LIBZ3(mk_ite), operands[0], operands[1], operands[2]);
    case Op::kNot:
      return unary(LIBZ3(mk_not));
    case Op::kAnd:
      return z3_.join(LIBZ3(mk_and), operands);
    case Op::kIff:
      return binary(LIBZ3(mk_eq));
    case Op::kFloatAdd:
      return rounded(LIBZ3(mk_fpa_add));
    case Op::kFloatSubtract:
      return rounded(LIBZ3(mk_fpa_sub));
    case Op::kFloatMultiply:
      return rounded(LIBZ3(mk_fpa_mul));
    case Op::kFloatDivide:
      return rounded(LIBZ3(mk_fpa_div));
    case Op::kFloatNegate:
      return unary(LIBZ3(mk_fpa_neg));
    case Op::kFloatAbs:
      return unary(LIBZ3(mk_fpa_abs));
    case Op::kFloatSqrt:
      return z3_.make(LIBZ3(mk_fpa_sqrt), nearest_even(), operands[0]);
    case Op::kFloatEqual:
      return binary(LIBZ3(mk_fpa_eq));
    case Op::kFloatLess:
      return binary(LIBZ3(mk_fpa_lt));
    case Op::kFloatAtMost:
      return binary(LIBZ3(mk_fpa_leq));
    case Op::kIsNan:
      return unary(LIBZ3(mk_fpa_is_nan));
    case Op::kIsInfinite:
      return unary(LIBZ3(mk_fpa_is_infinite));
    case Op::kSignBit:
      return unary(LIBZ3(mk_fpa_is_negative));
    default:
      break;
  }
  return encode_arithmetic(term, operands);
}

}  // namespace everypath
