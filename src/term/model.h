#pragma once

#include <optional>
#include <span>
#include <vector>

#include "support/rc.h"
#include "term/term.h"

namespace everypath {

/// Gives values to unknowns. An *unknown* is a variable, or a symbol applied to constants.
class Valuation : public Counted {
 public:
  /// A constant within the unknown's bounds.
  [[nodiscard]] virtual Term value_of(const Term& unknown) const = 0;
};

/// The value of an unknown that nothing constrains: false, or the nearest to zero in its bounds.
Term default_value(const Term& unknown);

/// The constant that `term` is under `valuation`. Gives up, with nothing, where the answer needs a
/// quantifier without a range, a huge range or a huge number.
std::optional<Term> evaluate(const Term& term, const Valuation& valuation);

/// A value for every unknown. It is cheap to copy.
class Model {
 public:
  struct Assignment {
    Term unknown;
    Term value;
  };

  Model() = default;
  /// The unknowns must be distinct. Those that are not among them are asked of `rest`, if given.
  explicit Model(std::vector<Assignment> assignments, Rc<const Valuation> rest = {});

  /// The term's constant value; or, where evaluation gives up, the term itself.
  [[nodiscard]] Term evaluate(const Term& term) const;
  [[nodiscard]] Int evaluate(const Int& term) const { return Int(evaluate(as_term(term))); }
  [[nodiscard]] Bool evaluate(const Bool& term) const { return Bool(evaluate(as_term(term))); }
  [[nodiscard]] Float evaluate(const Float& term) const { return Float(evaluate(as_term(term))); }
  [[nodiscard]] bool satisfies(const Bool& condition) const {
    return evaluate(condition).is_true();
  }

  /// Sets a variable, or a symbol at the values that its arguments have now, to a constant.
  void assign(const Term& application, Term constant);
  /// What was assigned, in a fixed order.
  [[nodiscard]] std::span<const Assignment> assignments() const;
  /// Whether unknowns that were not assigned take their `default_value`.
  [[nodiscard]] bool is_finite() const { return !values_ || !values_->rest; }

 private:
  struct Values : Valuation {
    [[nodiscard]] Term value_of(const Term& unknown) const override;

    std::vector<Assignment> sorted;
    Rc<const Valuation> rest;
  };

  static const Term& as_term(const Term& term) { return term; }

  Rc<Values> values_;
};

}  // namespace everypath
