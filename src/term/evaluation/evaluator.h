#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "term/evaluation/model.h"
#include "term/inspect.h"

namespace everypath {

/// Finds the constants that terms are under one valuation. What several terms share is evaluated
/// once. It has a stack of its own; only a binder inside a binder's body recurses.
class Evaluator {
 public:
  /// The valuation, or the model, must stay alive and unchanged while the evaluator is used.
  explicit Evaluator(const Valuation& valuation) : valuation_(&valuation) {}
  explicit Evaluator(const Model& model) : valuation_(model.valuation()) {}

  /// Gives up, with nothing, where the answer needs a quantifier without a range, a huge range or
  /// a huge number.
  std::optional<Term> evaluate(const Term& term);
  bool satisfies(const Bool& condition);

 private:
  struct Frame {
    const Term* term;
    /// Where the values of its operands start.
    std::size_t first_value;
  };
  struct Scope {
    const Term* variable;
    Int value;
    TermMap<Term> remembered;
  };

  std::optional<Term> run(const Term& root);
  void enter(const Term& term);
  /// Null once the values at hand decide the frame.
  [[nodiscard]] const Term* next_operand(const Frame& frame) const;
  bool leave();
  std::optional<Term> combine(const Term& term, std::span<const Term> operands);
  std::optional<Term> over_range(const Term& binder, const Int& low, const Int& high);
  TermMap<Term>& memory_for(const Term& term);
  [[nodiscard]] Term value_of(const Term& unknown) const;
  /// The value of a linear term over unknowns, or of its comparison. Most facts are of this kind,
  /// and they need no stack.
  [[nodiscard]] std::optional<Term> flat_value(const Term& term) const;
  [[nodiscard]] std::optional<Term> flat_sum(std::span<const Term> parts) const;

  /// Null if every unknown has its default value.
  const Valuation* valuation_;
  std::vector<Frame> frames_;
  std::vector<Term> values_;
  std::vector<Scope> scopes_;
  TermMap<Term> remembered_;
  std::size_t steps_ = 0;
};

}  // namespace everypath
