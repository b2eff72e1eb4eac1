#pragma once

// What the deciders need to know about a list of facts before they start.

#include <cstddef>
#include <span>
#include <vector>

#include "term/inspect.h"

namespace everypath {

constexpr unsigned kHasBinder = kHasQuantifier | kHasSumOver;

unsigned features_of_all(std::span<const Bool> facts);
/// The number of distinct symbolic subterms.
std::size_t count_nodes(std::span<const Bool> facts);

/// The free variables and the applications, whatever their arguments, in order of occurrence.
std::vector<Term> applications_in(std::span<const Bool> facts);
inline std::vector<Term> applications_in(const Bool& fact) {
  return applications_in(std::span(&fact, 1));
}

}  // namespace everypath
