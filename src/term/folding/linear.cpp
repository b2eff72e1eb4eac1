#include "term/folding/linear.h"

#include <algorithm>
#include <numeric>

#include "term/bigint.h"
#include "term/folding/choice.h"
#include "term/node.h"

namespace everypath {
namespace {

// Past these sizes a sum or product is kept whole inside the next one, so that building a long
// chain of operations takes linear time.
constexpr std::size_t kMaxSummands = 128;
constexpr std::size_t kMaxExpandedSummands = 64;
constexpr std::size_t kMaxDegree = 16;

Int multiply_monomials(const Int& left, const Int& right) {
  const std::span<const Term> first = factors_of(left);
  const std::span<const Term> second = factors_of(right);
  if (first.size() + second.size() > kMaxDegree) return monomial_of({left, right});
  std::vector<Term> factors(first.begin(), first.end());
  factors.insert(factors.end(), second.begin(), second.end());
  return monomial_of(std::move(factors));
}

Int multiply_symbolic(const Int& left, const Int& right) {
  const LinearForm first = linear_form(left);
  const LinearForm second = linear_form(right);
  if (first.summands.size() * second.summands.size() > kMaxExpandedSummands) {
    return monomial_of({left, right});
  }
  SumBuilder product;
  product.add(first.constant, right);
  for (const Summand& one : first.summands) {
    product.add(one.coefficient * second.constant, one.term);
    for (const Summand& other : second.summands) {
      product.add(one.coefficient * other.coefficient, multiply_monomials(one.term, other.term));
    }
  }
  return product.sum();
}

}  // namespace

SumBuilder& SumBuilder::add(const Int& coefficient, const Int& term) {
  const std::span<const Term> parts = operands_of(term);
  if (term.is_constant()) {
    form_.constant = form_.constant + coefficient * term;
  } else if (op_of(term) == Op::kSum && parts.size() / 2 <= kMaxSummands) {
    form_.constant = form_.constant + coefficient * Int(parts[0]);
    for (std::size_t at = 1; at < parts.size(); at += 2) {
      form_.summands.push_back({coefficient * Int(parts[at]), Int(parts[at + 1])});
    }
  } else {
    form_.summands.push_back({coefficient, term});
  }
  return *this;
}

LinearForm SumBuilder::form() {
  std::vector<Summand>& summands = form_.summands;
  std::sort(summands.begin(), summands.end(), [](const Summand& left, const Summand& right) {
    return precedes(left.term, right.term);
  });
  for (std::size_t at = 1; at < summands.size(); ++at) {
    if (!same(summands[at - 1].term, summands[at].term)) continue;
    summands[at].coefficient =
        summands[at].coefficient + std::exchange(summands[at - 1].coefficient, 0);
  }
  std::erase_if(summands, [](const Summand& summand) { return is_zero(summand.coefficient); });
  return std::move(form_);
}

Int SumBuilder::sum() { return term_of_form(form()); }

Int term_of_form(const LinearForm& form) {
  if (form.summands.empty()) return form.constant;
  if (form.summands.size() == 1 && is_zero(form.constant) &&
      same(form.summands[0].coefficient, Int(1))) {
    return form.summands[0].term;
  }
  std::vector<Term> operands;
  operands.reserve(2 * form.summands.size() + 1);
  operands.push_back(form.constant);
  for (const Summand& summand : form.summands) {
    operands.push_back(summand.coefficient);
    operands.push_back(summand.term);
  }
  return Int(make_node(Op::kSum, Sort::kInt, operands));
}

LinearForm linear_form(const Int& integer) {
  if (integer.is_constant()) return {integer, {}};
  if (op_of(integer) != Op::kSum) return {0, {{1, integer}}};
  const std::span<const Term> parts = operands_of(integer);
  LinearForm form{Int(parts[0]), {}};
  form.summands.reserve(parts.size() / 2);
  for (std::size_t at = 1; at < parts.size(); at += 2) {
    form.summands.push_back({Int(parts[at]), Int(parts[at + 1])});
  }
  return form;
}

std::span<const Term> factors_of(const Term& monomial) {
  return op_of(monomial) == Op::kProduct ? operands_of(monomial) : std::span(&monomial, 1);
}

Int monomial_of(std::vector<Term> factors) {
  if (factors.empty()) return 1;
  if (factors.size() == 1) return Int(factors[0]);
  std::sort(factors.begin(), factors.end(), precedes);
  return Int(make_node(Op::kProduct, Sort::kInt, factors));
}

Int constant_gcd(const Int& left, const Int& right) {
  if (left.is_immediate() && right.is_immediate()) {
    return std::gcd(left.immediate(), right.immediate());
  }
  return from_mpz(gcd(to_mpz(left), to_mpz(right)));
}

Int common_factor(const LinearForm& form) {
  Int factor = 0;
  for (const Summand& summand : form.summands) factor = constant_gcd(factor, summand.coefficient);
  return factor;
}

Int general::add(const Int& left, const Int& right) {
  if (is_zero(left)) return right;
  if (is_zero(right)) return left;
  if (left.is_constant() && right.is_constant()) return from_mpz(to_mpz(left) + to_mpz(right));
  return SumBuilder().add(1, left).add(1, right).sum();
}

Int general::subtract(const Int& left, const Int& right) {
  if (is_zero(right)) return left;
  if (left.is_constant() && right.is_constant()) return from_mpz(to_mpz(left) - to_mpz(right));
  return SumBuilder().add(1, left).add(-1, right).sum();
}

Int general::multiply(const Int& left, const Int& right) {
  if (left.is_constant() && right.is_constant()) return from_mpz(to_mpz(left) * to_mpz(right));
  if (left.is_constant()) return SumBuilder().add(left, right).sum();
  if (right.is_constant()) return SumBuilder().add(right, left).sum();
  if (is_choice(left)) return map_choice(left, [&](const Int& leaf) { return leaf * right; });
  if (is_choice(right)) return map_choice(right, [&](const Int& leaf) { return left * leaf; });
  return multiply_symbolic(left, right);
}

}  // namespace everypath
