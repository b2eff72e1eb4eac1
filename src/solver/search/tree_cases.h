#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "solver/knowledge/knowledge.h"
#include "support/budget.h"

namespace everypath {

/// Some ways in which a fact can hold.
struct Cases {
  static constexpr std::size_t kMost = 8;

  std::vector<Bool> conditions;
  /// Whether, given the facts, one of them holds whenever that fact does.
  bool are_exhaustive = true;
};

/// For a comparison of a decision tree, as which a large table is looked up: the ways down to the
/// first few leaves that may satisfy it. Nothing if its subject is no tree of simple tests.
std::optional<Cases> cases_of_tree(const Bool& comparison, Knowledge& knowledge, Budget& budget);

}  // namespace everypath
