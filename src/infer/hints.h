#pragma once

#include <vector>

#include "infer/horn.h"

namespace everypath {

/// What the program itself suggests for one predicate, in terms of its quantities.
struct Hints {
  /// Comparisons of numbers from guards, asserts, index checks and postconditions.
  std::vector<Bool> comparisons;
  /// The conditions that read items or have a quantifier.
  std::vector<Bool> about_items;
  std::vector<Int> products;
  /// For a number that changes: its value on entry, where quantities that do not change tell it.
  TermMap<Int> starts;
};

/// One for each predicate. Loops that have variables in common share what they can.
std::vector<Hints> gather_hints(const HornSystem& system);

/// Whether it has an item or a quantifier.
bool reads_items(const Term& term);
/// The quantities that are numbers: all, or those that change.
std::vector<Int> numbers_of(const Predicate& predicate);
std::vector<Int> counters_of(const Predicate& predicate);

/// Adds a term unless it is constant or there already.
template <typename T>
void add_new(std::vector<T>& terms, const T& term) {
  for (const T& known : terms) {
    if (same(known, term)) return;
  }
  if (!term.is_constant()) terms.push_back(term);
}

}  // namespace everypath
