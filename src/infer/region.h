#pragma once

#include <utility>
#include <vector>

#include "term/evaluation/evaluator.h"
#include "term/term.h"

namespace everypath {

/// The forms of the facts that a `Region` looks for.
struct Templates {
  struct Bounded {
    Int term;
    std::vector<Int> limits;  // constants, ascending
  };

  /// Any linear equality between these.
  std::vector<Int> terms;
  /// An upper bound of each.
  std::vector<Bounded> bounded;
  /// The remainder of each, by any modulus.
  std::vector<Int> periodic;
  /// Each as it is.
  std::vector<Bool> conditions;
};

/// The strongest facts of given forms that are true of all the states shown to it that meet a
/// condition. It starts as `False`, and can get weaker only finitely often.
class Region {
 public:
  Region(Bool condition, Templates templates)
      : condition_(std::move(condition)), templates_(std::move(templates)) {}

  /// `state` gives the quantities their values.
  void include(Evaluator& state);
  /// The simpler ones first.
  [[nodiscard]] std::vector<Bool> facts() const;

 private:
  struct Bound {
    Templates::Bounded form;
    Int limit;
  };
  struct Period {
    Int term;
    Int first;
    Int modulus;  // zero while all values were equal
  };

  void begin_with(Evaluator& state);
  void widen_equalities(Evaluator& state);

  Bool condition_;
  Templates templates_;
  bool is_empty_ = true;
  std::vector<Int> zeros_;  // a basis of the null space of the states
  std::vector<Bound> bounds_;
  std::vector<Period> periods_;
};

}  // namespace everypath
