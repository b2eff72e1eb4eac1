#pragma once

#include <cstdint>
#include <vector>

#include "analysis/inputs/effects/effect_summaries.h"

namespace everypath {

/// A function of the project that makes objects without the checks of their constructors.
struct Bypass {
  enum class Way : std::uint8_t {
    kNew,          // `__new__` alone, other than for a whole copy
    kRefill,       // `_replace` or `_make` of a named tuple
    kUnvalidated,  // `model_construct` or `model_copy(update=...)` of pydantic
  };

  Value function;
  Way way = Way::kNew;
};

std::vector<Bypass> find_bypasses(Machine& machine, EffectSummaries& summaries);
/// Whether what it makes may be of that class.
bool may_make(Machine& machine, EffectSummaries& summaries, const Bypass& bypass,
              const Value& type);

}  // namespace everypath
