// Constants that do not fit in a word: large integers and floats.

#include <bit>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

#include "term/bigint.h"
#include "term/node.h"

namespace everypath {
namespace {

static_assert(sizeof(long) == sizeof(std::int64_t), "GMP's `long` must hold 64 bits");

struct BigNode : TermNode {
  mpz_class value;
};

struct FloatNode : TermNode {
  double value = 0;
};

const TermNode& boxed(const Term& term) {
  return *static_cast<const TermNode*>(Term::node_of(term.bits()));
}
const mpz_class& big_value(const Term& term) {
  return static_cast<const BigNode&>(boxed(term)).value;
}

/// One pattern for all NaNs, so that they are the same term.
std::uint64_t pattern_of(const Term& constant) {
  const double value = static_cast<const FloatNode&>(boxed(constant)).value;
  return std::isnan(value) ? UINT64_MAX : std::bit_cast<std::uint64_t>(value);
}

Term box_integer(mpz_class value) {
  const Rc<BigNode> node = make_rc<BigNode>();
  const mpz_srcptr digits = value.get_mpz_t();
  const auto last = static_cast<mp_size_t>(mpz_size(digits) - 1);
  node->hash = mix_hash(mix_hash(mpz_getlimbn(digits, 0), mpz_getlimbn(digits, last)),
                        static_cast<std::size_t>((last + 1) * sgn(value)));
  node->value = std::move(value);
  return term_of(node.get());
}

Term box_float(double value) {
  const Rc<FloatNode> node = make_rc<FloatNode>();
  node->sort = Sort::kFloat;
  node->value = value;
  Term term = term_of(node.get());
  node->hash = mix_hash(1, pattern_of(term));
  return term;
}

}  // namespace

Sort Term::node_sort() const { return boxed(*this).sort; }
bool Term::node_is_constant() const { return boxed(*this).op == Op::kConstant; }
std::size_t Term::node_hash() const { return boxed(*this).hash; }

bool Term::is_same_constant(const Term& other) const {
  const TermNode& left = boxed(*this);
  const TermNode& right = boxed(other);
  if (left.hash != right.hash || left.sort != right.sort) return false;
  if (left.op != Op::kConstant || right.op != Op::kConstant) return false;
  if (left.sort == Sort::kFloat) return pattern_of(*this) == pattern_of(other);
  return big_value(*this) == big_value(other);
}

std::uintptr_t Int::box_signed(std::int64_t value) {
  return box_integer(mpz_class(static_cast<long>(value))).into_bits();
}

std::uintptr_t Int::box_unsigned(std::uint64_t value) {
  return box_integer(mpz_class(static_cast<unsigned long>(value))).into_bits();
}

std::optional<std::int64_t> Int::boxed_value() const {
  if (!is_constant() || !big_value(*this).fits_slong_p()) return std::nullopt;
  return big_value(*this).get_si();
}

Float::Float(double value) : Term(box_float(value)) {}

std::optional<double> Float::known() const {
  if (!is_constant()) return std::nullopt;
  return static_cast<const FloatNode&>(boxed(*this)).value;
}

mpz_class to_mpz(const Int& constant) {
  if (constant.is_immediate()) return {static_cast<long>(constant.immediate())};
  return big_value(constant);
}

Int from_mpz(mpz_class value) {
  if (value.fits_slong_p()) return value.get_si();
  return Int(box_integer(std::move(value)));
}

Int power_of_two(std::size_t exponent) {
  if (exponent < sizeof(std::int64_t) * CHAR_BIT - 1) return std::int64_t{1} << exponent;
  return from_mpz(mpz_class(1) << exponent);
}

std::size_t bit_length(const Int& constant) {
  if (!constant.is_immediate()) return mpz_sizeinbase(big_value(constant).get_mpz_t(), 2);
  return std::bit_width(static_cast<std::uint64_t>(std::abs(constant.immediate())));
}

}  // namespace everypath
