#include <algorithm>
#include <optional>
#include <vector>

#include "term/bigint.h"
#include "term/folding/choice.h"
#include "term/folding/linear.h"
#include "term/node.h"

namespace everypath {
namespace {

/// `dividend == quotient * divisor + rest`, whatever the size of `rest`.
struct Division {
  Int quotient;
  Int rest;
};

Division divide_constants(const Int& dividend, const Int& divisor) {
  if (dividend.is_immediate() && divisor.is_immediate()) {
    const std::int64_t by = divisor.immediate();
    const std::int64_t whole = dividend.immediate() / by;
    const std::int64_t left = dividend.immediate() % by;
    if (left != 0 && (left < 0) != (by < 0)) return {whole - 1, left + by};
    return {whole, left};
  }
  mpz_class quotient;
  mpz_class rest;
  mpz_fdiv_qr(quotient.get_mpz_t(), rest.get_mpz_t(), to_mpz(dividend).get_mpz_t(),
              to_mpz(divisor).get_mpz_t());
  return {from_mpz(std::move(quotient)), from_mpz(std::move(rest))};
}

/// The remainder with the sign of the dividend, so that `x - 1` is not rewritten to `x + 1 - 2`.
Int signed_rest(const Int& constant, const Int& divisor) {
  return is_negative(constant) ? -floor_mod(-constant, divisor) : floor_mod(constant, divisor);
}

/// The quotient by a positive constant, if the dividend's bounds allow only one.
std::optional<Int> only_quotient(const Int& dividend, const Int& divisor) {
  const Interval range = range_of(dividend);
  if (!range.lower || !range.upper) return std::nullopt;
  Int quotient = floor_div(*range.lower, divisor);
  if (!same(quotient, floor_div(*range.upper, divisor))) return std::nullopt;
  return quotient;
}

/// `form` with its coefficients divided exactly, and its constant rounded down.
Int scale_down(LinearForm form, const Int& factor) {
  form.constant = floor_div(form.constant, factor);
  for (Summand& summand : form.summands)
    summand.coefficient = floor_div(summand.coefficient, factor);
  return term_of_form(form);
}

/// Whether the term is `op` of something and a constant.
bool is_by_constant(const Term& term, Op op) {
  return op_of(term) == op && operands_of(term)[1].is_constant();
}

Int reduced_quotient(const LinearForm& form, const Int& divisor) {
  const Int dividend = term_of_form(form);
  if (dividend.is_constant()) return floor_div(dividend, divisor);
  if (const auto quotient = only_quotient(dividend, divisor)) return *quotient;
  const Int factor = constant_gcd(common_factor(form), divisor);
  if (!same(factor, Int(1))) return floor_div(scale_down(form, factor), floor_div(divisor, factor));
  if (is_by_constant(dividend, Op::kDiv)) {
    return floor_div(Int(operands_of(dividend)[0]), Int(operands_of(dividend)[1]) * divisor);
  }
  return Int(make_node(Op::kDiv, Sort::kInt, {dividend, divisor}));
}

Int quotient_by_positive(const Int& dividend, const Int& divisor) {
  const LinearForm form = linear_form(dividend);
  LinearForm rest{signed_rest(form.constant, divisor), {}};
  SumBuilder quotient;
  quotient.add(1, floor_div(form.constant - rest.constant, divisor));
  for (const Summand& summand : form.summands) {
    if (is_zero(floor_mod(summand.coefficient, divisor))) {
      quotient.add(floor_div(summand.coefficient, divisor), summand.term);
    } else {
      rest.summands.push_back(summand);
    }
  }
  return quotient.add(1, reduced_quotient(rest, divisor)).sum();
}

/// A smaller form that leaves the same remainder.
LinearForm congruent_form(const Int& dividend, const Int& divisor) {
  const LinearForm outer = linear_form(dividend);
  SumBuilder flat;
  flat.add(1, outer.constant);
  for (const auto& [coefficient, term] : outer.summands) {
    const bool is_redundant =
        is_by_constant(term, Op::kMod) && is_zero(floor_mod(Int(operands_of(term)[1]), divisor));
    flat.add(coefficient, is_redundant ? Int(operands_of(term)[0]) : term);
  }
  LinearForm form = flat.form();
  form.constant = signed_rest(form.constant, divisor);
  for (Summand& summand : form.summands)
    summand.coefficient = signed_rest(summand.coefficient, divisor);
  std::erase_if(form.summands, [](const Summand& summand) { return is_zero(summand.coefficient); });
  return form;
}

Int remainder_by_positive(const Int& whole, const Int& divisor) {
  if (const auto quotient = only_quotient(whole, divisor)) return whole - *quotient * divisor;
  const LinearForm form = congruent_form(whole, divisor);
  const Int dividend = term_of_form(form);
  if (dividend.is_constant()) return floor_mod(dividend, divisor);
  if (const auto quotient = only_quotient(dividend, divisor)) return dividend - *quotient * divisor;
  const Int factor = constant_gcd(common_factor(form), divisor);
  if (same(factor, Int(1))) return Int(make_node(Op::kMod, Sort::kInt, {dividend, divisor}));
  return factor * floor_mod(scale_down(form, factor), floor_div(divisor, factor)) +
         floor_mod(form.constant, factor);
}

std::optional<Int> divide_summand(const Summand& dividend, const Summand& divisor) {
  if (!is_zero(floor_mod(dividend.coefficient, divisor.coefficient))) return std::nullopt;
  const std::span<const Term> factors = factors_of(dividend.term);
  std::vector<Term> left(factors.begin(), factors.end());
  for (const Term& factor : factors_of(divisor.term)) {
    const auto found =
        std::ranges::find_if(left, [&](const Term& own) { return same(own, factor); });
    if (found == left.end()) return std::nullopt;
    left.erase(found);
  }
  return floor_div(dividend.coefficient, divisor.coefficient) * monomial_of(std::move(left));
}

/// Long division of polynomials, for a few steps. It finds `w` in `(w * f) // f`.
Division divide_polynomials(const Int& dividend, const Int& divisor) {
  constexpr int kMaxSteps = 16;
  const auto degree = [](const Summand& summand) { return factors_of(summand.term).size(); };
  const Summand pivot = std::ranges::max(linear_form(divisor).summands, {}, degree);
  Division division{0, dividend};
  for (int steps = 0; steps < kMaxSteps; ++steps) {
    std::optional<Int> step;
    for (const Summand& summand : linear_form(division.rest).summands) {
      if (!step) step = divide_summand(summand, pivot);
    }
    if (!step) break;
    division = {division.quotient + *step, division.rest - *step * divisor};
  }
  return division;
}

bool is_proper_fraction(const Int& dividend, const Int& divisor) {
  const Interval range = range_of(dividend);
  const auto least_divisor = range_of(divisor).lower;
  return range.is_at_least(0) && range.upper && least_divisor && *range.upper < *least_divisor;
}

Int quotient_of(const Int& dividend, const Int& divisor) {
  if (is_zero(divisor) || is_zero(dividend)) return 0;
  if (divisor.is_constant()) {
    if (dividend.is_constant()) return divide_constants(dividend, divisor).quotient;
    if (is_choice(dividend)) {
      return map_choice(dividend, [&](const Int& leaf) { return floor_div(leaf, divisor); });
    }
    return is_negative(divisor) ? quotient_by_positive(-dividend, -divisor)
                                : quotient_by_positive(dividend, divisor);
  }
  if (is_choice(divisor)) {
    return map_choice(divisor, [&](const Int& leaf) { return floor_div(dividend, leaf); });
  }
  if (is_proper_fraction(dividend, divisor)) return 0;
  const Division division = divide_polynomials(dividend, divisor);
  if (is_zero(division.rest)) return select(divisor == 0, Int(0), division.quotient);
  return Int(make_node(Op::kDiv, Sort::kInt, {dividend, divisor}));
}

Int remainder_of(const Int& dividend, const Int& divisor) {
  if (is_zero(divisor) || is_zero(dividend)) return dividend;
  if (divisor.is_constant()) {
    if (dividend.is_constant()) return divide_constants(dividend, divisor).rest;
    if (is_choice(dividend)) {
      return map_choice(dividend, [&](const Int& leaf) { return floor_mod(leaf, divisor); });
    }
    return is_negative(divisor) ? -remainder_by_positive(-dividend, -divisor)
                                : remainder_by_positive(dividend, divisor);
  }
  if (is_choice(divisor)) {
    return map_choice(divisor, [&](const Int& leaf) { return floor_mod(dividend, leaf); });
  }
  if (is_proper_fraction(dividend, divisor)) return dividend;
  if (op_of(dividend) == Op::kMod && same(operands_of(dividend)[1], divisor)) return dividend;
  const Int rest = divide_polynomials(dividend, divisor).rest;
  if (is_zero(rest)) return 0;
  const bool is_simpler = linear_form(rest).summands.size() < linear_form(dividend).summands.size();
  return Int(make_node(Op::kMod, Sort::kInt, {is_simpler ? rest : dividend, divisor}));
}

}  // namespace

Int general::floor_div(const Int& dividend, const Int& divisor) {
  return quotient_of(dividend, divisor);
}

Int general::floor_mod(const Int& dividend, const Int& divisor) {
  return remainder_of(dividend, divisor);
}

}  // namespace everypath
