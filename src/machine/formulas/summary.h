#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ir/code.h"
#include "machine/machine.h"

namespace everypath {

/// What a summary supposes besides the current path.
struct Hypothesis {
  Bool condition = true;
  std::optional<Int> binder;  // a variable that a quantifier is going to bind
};

/// All the ways in which a fragment can end, each under its own condition. Making one forks
/// nothing, and whatever the fragment changes is forgotten. Contracts, predicates and the bodies
/// of quantifiers become formulas this way.
class Summary {
 public:
  Summary(Machine& machine, Action fragment, const Hypothesis& hypothesis = {});

  /// The condition under which `test` is true of the way that the fragment ends.
  [[nodiscard]] Bool where(FunctionRef<Bool(const Ending&)> test) const;
  /// The number that the fragment returns. It must return one on every path.
  [[nodiscard]] Int number() const;
  [[nodiscard]] Bool returns(bool truth) const;
  [[nodiscard]] Bool raises() const;
  /// Where the fragment is cut or not modelled.
  [[nodiscard]] Bool is_stuck() const;
  /// One of those endings, or null.
  [[nodiscard]] const Ending* obstacle() const;
  /// Whether running the fragment would leave no trace: no object changed, no choice made.
  [[nodiscard]] bool is_pure() const { return is_pure_; }

  /// What the symbols that the fragment made mean, under the hypothesis.
  [[nodiscard]] Bool axioms() const;
  /// Takes the fragment's symbols and notes into the current state, given their `definition`.
  void adopt(Machine& machine, const Bool& definition) const;

 private:
  struct Leaf {
    std::vector<Fact> facts;
    Ending ending;
  };
  using Leaves = std::span<const Leaf* const>;

  template <typename T>
  static T fold(Leaves leaves, std::size_t position, FunctionRef<T(const Leaf&)> at_leaf,
                FunctionRef<T(const Fact&, T)> at_fact);
  [[nodiscard]] std::vector<const Leaf*> all_leaves() const;

  std::vector<Leaf> leaves_;
  std::vector<Note> notes_;
  std::uint32_t next_serial_ = 0;
  bool is_pure_ = true;
};

/// A name that a clause can mention, with its value.
struct NamedValue {
  std::string_view name;
  Value value;
};

/// Hands over to a clause. A parameter of its code that is not among `variables` is unbound.
Value call_clause(Machine& machine, const ir::Clause& clause, const Value& module,
                  std::span<const NamedValue> variables);

/// The condition under which a fragment returns True, as for `clause_holds`.
Bool fragment_holds(Machine& machine, Action fragment);

/// The condition under which a clause holds; one that raises does not. The paths on which that
/// cannot be told end here, as cut or unsupported.
Bool clause_holds(Machine& machine, const ir::Clause& clause, const Value& module,
                  std::span<const NamedValue> variables);

}  // namespace everypath
