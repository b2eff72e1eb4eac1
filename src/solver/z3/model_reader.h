#pragma once

#include <functional>
#include <optional>
#include <span>

#include "solver/z3/api.h"
#include "term/evaluation/model.h"
#include "term/inspect.h"

namespace everypath {

/// A model that Z3 found, read as values of unknowns. It keeps Z3's context alive.
class ModelReader : public Valuation {
 public:
  using Translate = std::function<Z3Expr(const Term&)>;

  /// Takes the model of the solver's last check. `translate` gives Z3's form of an unknown.
  ModelReader(const Z3Context& z3, const Z3Solver& solver, Translate translate);

  [[nodiscard]] Term value_of(const Term& unknown) const override;
  /// The constant that the model gives to an expression of this sort, if it gives one.
  [[nodiscard]] std::optional<Term> read(const Z3Expr& expression, Sort sort) const;

  /// The model, if evaluation confirms that it satisfies the facts. A fact that cannot be
  /// evaluated passes only if it `is_exact`, that is, if Z3 has judged the fact itself.
  [[nodiscard]] std::optional<Model> confirmed(
      std::span<const Bool> facts, const std::function<bool(const Term&)>& is_exact) const;

 private:
  [[nodiscard]] std::optional<Term> read_integer(const Z3Expr& value) const;
  [[nodiscard]] std::optional<Term> read_float(const Z3Expr& value) const;

  Rc<const Z3Context> z3_;
  Z3Model model_;
  Translate translate_;
  mutable TermMap<Term> values_read_;
};

}  // namespace everypath
