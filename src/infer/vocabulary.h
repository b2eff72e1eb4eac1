#pragma once

#include <span>
#include <string>
#include <vector>

#include "machine/formulas/summary.h"
#include "machine/machine.h"
#include "term/inspect.h"

namespace everypath {

/// What a *quantity* stands for. A quantity is a symbol for a Python expression, such as `x`,
/// `len(items)` or `best is None`; one with an argument is the item of a sequence. Invariants are
/// formulas over quantities, so they can be put to the solver and written as Python alike.
struct Meaning final : Counted {
  Meaning(std::string expression, bool holds_text)
      : text(std::move(expression)), is_text(holds_text) {}

  std::string text;      // for an item, the sequence
  bool is_text = false;  // whether the items are code points
};

/// Null unless the term is a quantity.
const Meaning* meaning_of(const Term& term);
/// Whether the term is the item of a sequence quantity.
bool is_item(const Term& term);
/// The quantity for the length of the sequence that `item` is in.
Int length_around(const Term& item);
/// The variable at which an `Observation` reads each sequence.
Int item_position(TermStore& store);

/// The values that the quantities have at one point of a path.
class Observation {
 public:
  /// Reads whatever numbers, truths and sequences the variables hold. It never forks.
  Observation(Machine& machine, std::span<const NamedValue> variables);

  [[nodiscard]] const std::vector<Term>& quantities() const { return quantities_; }
  [[nodiscard]] bool has(const Term& quantity) const { return values_.contains(quantity); }
  [[nodiscard]] const Term& value_of(const Term& quantity) const { return values_.at(quantity); }
  /// What a formula over the quantities says at this point.
  [[nodiscard]] Bool instance_of(const Bool& formula) const;

 private:
  void read(Machine& machine, const std::string& text, const Value& value, bool looks_inside);
  void read_sequence(Machine& machine, const std::string& text, const Value& sequence);
  void add(Term quantity, Term value);

  std::vector<Term> quantities_;
  TermMap<Term> values_;
};

}  // namespace everypath
