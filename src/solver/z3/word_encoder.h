#pragma once

#include <span>
#include <vector>

#include "solver/search/survey.h"
#include "solver/z3/encoder.h"

namespace everypath {

/// Represents integers as bit-vectors that are wide enough never to overflow. Only the unknowns
/// are confined, so every model of the translation is one of the term. It translates no binder
/// and no table.
class WordEncoder : public Encoder {
 public:
  /// An unknown that its bounds do not confine to fewer bits gets `width` of them.
  WordEncoder(const Z3Context& z3, const BoundsOf& bounds, unsigned width)
      : Encoder(z3), bounds_(bounds), width_(width) {}

  static constexpr unsigned kUnsupported = kHasBinder | kHasLookup;

  /// What must be asserted along with the translations so far.
  [[nodiscard]] const std::vector<Z3Expr>& side_conditions() const { return side_conditions_; }
  /// Whether nothing was confined more than its bounds confine it, so that no model was lost.
  [[nodiscard]] bool is_complete() const { return is_complete_; }

 private:
  [[nodiscard]] bool looks_inside(const Term& /*term*/) const override { return true; }
  Z3Expr encode_arithmetic(const Term& term, std::span<const Z3Expr> operands) override;

  [[nodiscard]] unsigned width_of(const Z3Expr& word) const;
  [[nodiscard]] Z3Sort word_sort(unsigned width) const;
  [[nodiscard]] Z3Expr resized(const Z3Expr& word, unsigned width) const;
  [[nodiscard]] Z3Expr word(const Int& constant) const;
  /// `function` on both words, extended to their common width and `extra` bits more.
  template <typename Function>
  Z3Expr aligned(Function function, const Z3Expr& left, const Z3Expr& right,
                 unsigned extra = 0) const;
  [[nodiscard]] Z3Expr times(const Z3Expr& left, const Z3Expr& right) const;
  [[nodiscard]] Z3Expr sum(const Term& term, std::span<const Z3Expr> operands) const;
  [[nodiscard]] Z3Expr division(const Term& term, std::span<const Z3Expr> operands) const;
  Z3Expr confined(const Z3Expr& word, unsigned width);
  Z3Expr unknown(const Term& term, std::span<const Z3Expr> operands);
  Z3Expr rounded(const Term& term, const Z3Expr& value);

  const BoundsOf& bounds_;
  unsigned width_;
  std::vector<Z3Expr> side_conditions_;
  bool is_complete_ = true;
};

}  // namespace everypath
