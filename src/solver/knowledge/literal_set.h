#pragma once

#include <cstddef>
#include <optional>

#include "solver/knowledge/scoped_map.h"

namespace everypath {

/// A condition as an atom, which is no negation, and the value that makes the condition true.
struct Literal {
  explicit Literal(const Term& condition)
      : holds(op_of(condition) != Op::kNot), atom(holds ? condition : operands_of(condition)[0]) {}

  bool holds;
  const Term& atom;
};

/// Decides the conditions that were assumed, and their negations, by identity.
class LiteralSet {
 public:
  void assume(const Literal& literal) {
    if (!values_.find(literal.atom)) values_.set(literal.atom, literal.holds);
  }

  [[nodiscard]] std::optional<bool> truth_of(const Term& condition) const {
    if (condition.is_constant()) return Bool(condition).is_true();
    const Literal literal(condition);
    const bool* value = values_.find(literal.atom);
    return value ? std::optional(*value == literal.holds) : std::nullopt;
  }

  [[nodiscard]] std::size_t mark() const { return values_.mark(); }
  void undo_to(std::size_t mark) { values_.undo_to(mark); }

 private:
  ScopedMap<bool> values_;
};

}  // namespace everypath
