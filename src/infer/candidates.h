#pragma once

#include <cstdint>
#include <vector>

#include "infer/hints.h"
#include "infer/region.h"

namespace everypath {

/// How much is guessed about numbers. Each includes those before it.
enum class Richness : std::uint8_t {
  kLinear,      // equalities, bounds, the order of pairs, the program's own comparisons
  kOctagonal,   // sums and differences within the program's constants, and remainders
  kProducts,    // the program's products, also with a counter in the place of a bound
  kPolynomial,  // every product of two, and the order of numbers and products
};

Templates numeric_templates(const Predicate& predicate, const Hints& hints, Richness richness);

/// Conditions that may tell the phases of a loop apart, the likeliest first.
std::vector<Bool> phase_conditions(const Predicate& predicate, const Hints& hints);

/// Guesses about the items of sequences, mostly over the part that a counter has passed. Each
/// includes the conditions under which Python can evaluate it.
std::vector<Bool> item_candidates(const Predicate& predicate, const Hints& hints);

}  // namespace everypath
