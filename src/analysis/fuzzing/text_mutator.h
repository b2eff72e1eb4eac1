#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/fuzzing/dice.h"
#include "analysis/fuzzing/dictionary.h"
#include "unparse/witnesses/witness.h"

namespace everypath::fuzzing {

/// What mutations draw on.
struct Material {
  Dice& dice;
  const Dictionary& dictionary;
  // Of the run of the input that is mutated.
  std::span<const Hint> hints;
  std::span<const NumberHint> number_hints;
  // From another input.
  std::u32string other;
  std::vector<const Witness*> objects;

  /// A number next to one that `seen` was compared with, if it was.
  [[nodiscard]] std::optional<std::int64_t> rival_of(std::int64_t seen) const;
};

/// Makes one random change.
void mutate_text(std::u32string& text, const Material& material);

}  // namespace everypath::fuzzing
