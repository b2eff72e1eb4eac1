#include "solver/z3/model_reader.h"

#include <bit>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "term/bigint.h"
#include "term/evaluation/evaluator.h"

namespace everypath {

ModelReader::ModelReader(const Z3Context& z3, const Z3Solver& solver, Translate translate)
    : z3_(&z3),
      model_(z3.make<Z3Model>(LIBZ3(solver_get_model), solver)),
      translate_(std::move(translate)) {}

Term ModelReader::value_of(const Term& unknown) const {
  if (const auto found = values_read_.find(unknown); found != values_read_.end())
    return found->second;
  std::optional<Term> value = read(translate_(unknown), unknown.sort());
  // The encoding reads a value that is out of bounds in the same way.
  if (!value || !is_within(*value, range_of(unknown))) {
    value = default_value(unknown);
  }
  return values_read_.emplace(unknown, *value).first->second;
}

std::optional<Term> ModelReader::read(const Z3Expr& expression, Sort sort) const {
  // With completion: an unknown that the model leaves open gets a value, and keeps it.
  const auto evaluate = [&](Z3_context z3) {
    Z3_ast result = nullptr;
    return LIBZ3(model_eval)(z3, model_, expression, true, &result) ? result : nullptr;
  };
  Z3Expr value;
  try {
    value = z3_->make(evaluate);
  } catch (const Z3Error&) {
    return std::nullopt;
  }
  if (sort == Sort::kInt) return read_integer(value);
  if (sort == Sort::kFloat) return read_float(value);
  const Z3_lbool truth = LIBZ3(get_bool_value)(z3_->raw(), value);
  if (truth == Z3_L_UNDEF) return std::nullopt;
  return Bool(truth == Z3_L_TRUE);
}

std::optional<Term> ModelReader::read_integer(const Z3Expr& value) const {
  Z3_context z3 = z3_->raw();
  if (!LIBZ3(is_numeral_ast)(z3, value)) return std::nullopt;
  mpz_class number;
  if (number.set_str(z3_->ask(LIBZ3(get_numeral_string), value), 10) != 0) return std::nullopt;
  if (Z3_sort sort = LIBZ3(get_sort)(z3, value); LIBZ3(get_sort_kind)(z3, sort) == Z3_BV_SORT) {
    const unsigned width = LIBZ3(get_bv_sort_size)(z3, sort);
    if (mpz_tstbit(number.get_mpz_t(), width - 1) != 0) number -= mpz_class(1) << width;
  }
  return from_mpz(std::move(number));
}

std::optional<Term> ModelReader::read_float(const Z3Expr& value) const {
  if (!LIBZ3(is_numeral_ast)(z3_->raw(), value)) return std::nullopt;
  if (LIBZ3(fpa_is_numeral_nan)(z3_->raw(), value)) {
    return Float(std::numeric_limits<double>::quiet_NaN());
  }
  const Z3Expr word = z3_->make(LIBZ3(simplify), z3_->make(LIBZ3(mk_fpa_to_ieee_bv), value));
  std::uint64_t bits = 0;
  if (!LIBZ3(get_numeral_uint64)(z3_->raw(), word, &bits)) return std::nullopt;
  return Float(std::bit_cast<double>(bits));
}

std::optional<Model> ModelReader::confirmed(
    std::span<const Bool> facts, const std::function<bool(const Term&)>& is_exact) const {
  Evaluator evaluator(*this);
  bool is_finite = true;
  for (const Bool& fact : facts) {
    const std::optional<Term> value = evaluator.evaluate(fact);
    if (value ? Bool(*value).is_false() : !is_exact(fact)) return std::nullopt;
    is_finite = is_finite && value;
  }
  std::vector<Model::Assignment> assignments;
  for (const auto& [unknown, value] : values_read_) assignments.push_back({unknown, value});
  return Model(std::move(assignments), Rc<const Valuation>(is_finite ? nullptr : this));
}

}  // namespace everypath
