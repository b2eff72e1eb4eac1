#pragma once

#include <span>
#include <vector>

#include "term/term.h"

namespace everypath {

/// The facts that share an unknown with one of the `seeds`, directly or through other facts, in
/// their order. A model of these can be joined with any model of the rest.
std::vector<Bool> slice_around(std::span<const Bool> facts, std::span<const Bool> seeds);

}  // namespace everypath
