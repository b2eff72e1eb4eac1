#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "analysis/inputs/effects/effect_summaries.h"

namespace everypath {

/// A public method that changes an object which the import has made, and which users can get at:
/// by a public name, as the object of a bound method that has one, or from a public function.
struct OpenChange {
  Value object;
  Value method;
  std::set<std::string_view> attributes;  // that it assigns, or whose content it changes
};

std::vector<OpenChange> find_open_changes(Machine& machine, EffectSummaries& summaries);

}  // namespace everypath
