#pragma once

#include <cstddef>
#include <optional>

#include "solver/knowledge/scoped_map.h"
#include "term/evaluation/model.h"

namespace everypath {

/// Facts that each rule out one value of some unknowns, such as `x != 3` or `text != "ab"`. A long
/// chain of `if`s leaves thousands, of which a model can violate only the one that has its values.
class Nogoods {
 public:
  struct Mark {
    std::size_t kinds = 0;
    std::size_t facts = 0;
  };

  /// Gives whether it has taken the fact.
  bool take(const Bool& fact);
  /// One of the facts taken that the model does not satisfy.
  [[nodiscard]] std::optional<Bool> violated_by(const Model& model) const;

  [[nodiscard]] Mark mark() const { return {kinds_.mark(), facts_.mark()}; }
  void undo_to(const Mark& mark) {
    kinds_.undo_to(mark.kinds);
    facts_.undo_to(mark.facts);
  }

 private:
  ScopedMap<Bool> kinds_;  // the first fact on each list of unknowns, by their hash
  ScopedMap<Bool> facts_;  // by the hash of their unknowns and values
};

}  // namespace everypath
