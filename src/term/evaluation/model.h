#pragma once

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

  /// The term's constant value; or, where an `Evaluator` gives up, the term itself.
  [[nodiscard]] Term evaluate(const Term& term) const;
  [[nodiscard]] Int evaluate(const Int& term) const { return Int(evaluate(as_term(term))); }
  [[nodiscard]] Bool evaluate(const Bool& term) const { return Bool(evaluate(as_term(term))); }
  [[nodiscard]] Float evaluate(const Float& term) const { return Float(evaluate(as_term(term))); }
  [[nodiscard]] bool satisfies(const Bool& condition) const {
    return evaluate(condition).is_true();
  }

  /// A variable, or an application with its arguments evaluated.
  [[nodiscard]] Term unknown_at(const Term& application) const;
  /// Sets the `unknown_at` a variable or an application to a constant.
  void assign(const Term& application, Term constant);
  /// What was assigned, in a fixed order.
  [[nodiscard]] std::span<const Assignment> assignments() const;
  /// Whether unknowns that were not assigned take their `default_value`.
  [[nodiscard]] bool is_finite() const { return !values_ || !values_->rest; }
  /// Null if nothing was assigned.
  [[nodiscard]] const Valuation* valuation() const { return values_.get(); }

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
