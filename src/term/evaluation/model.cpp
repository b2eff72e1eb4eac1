#include "term/evaluation/model.h"

#include <algorithm>
#include <utility>

#include "term/evaluation/evaluator.h"
#include "term/inspect.h"
#include "term/rewriting/substitute.h"

namespace everypath {

Term default_value(const Term& unknown) {
  if (unknown.sort() == Sort::kBool) return Bool(false);
  if (unknown.sort() == Sort::kFloat) return Float(0.0);
  return Int(range_of(unknown).nearest_to_zero());
}

Term Model::Values::value_of(const Term& unknown) const {
  const auto found = std::ranges::lower_bound(sorted, unknown, precedes, &Assignment::unknown);
  if (found != sorted.end() && same(found->unknown, unknown)) return found->value;
  return rest ? rest->value_of(unknown) : default_value(unknown);
}

Model::Model(std::vector<Assignment> assignments, Rc<const Valuation> rest)
    : values_(make_rc<Values>()) {
  std::ranges::sort(assignments, precedes, &Assignment::unknown);
  values_->sorted = std::move(assignments);
  values_->rest = std::move(rest);
}

Term Model::evaluate(const Term& term) const {
  return Evaluator(*this).evaluate(term).value_or(term);
}

Term Model::unknown_at(const Term& application) const {
  if (is_unknown(application)) return application;
  std::vector<Term> arguments;
  for (const Term& argument : operands_of(application)) arguments.push_back(evaluate(argument));
  return with_operands(application, arguments);
}

void Model::assign(const Term& application, Term constant) {
  if (application.is_constant()) return;
  const Term unknown = unknown_at(application);
  if (!values_) values_ = make_rc<Values>();
  std::vector<Assignment>& sorted = values_.edit().sorted;
  const auto found = std::ranges::lower_bound(sorted, unknown, precedes, &Assignment::unknown);
  if (found != sorted.end() && same(found->unknown, unknown)) {
    found->value = std::move(constant);
  } else {
    sorted.insert(found, {unknown, std::move(constant)});
  }
}

std::span<const Model::Assignment> Model::assignments() const {
  return values_ ? values_->sorted : std::span<const Assignment>();
}

}  // namespace everypath
