#pragma once

#include <span>
#include <string>

#include "analysis/fuzzing/dice.h"
#include "analysis/fuzzing/dictionary.h"

namespace everypath::fuzzing {

/// What mutations draw on.
struct Material {
  Dice& dice;
  const Dictionary& dictionary;
  std::span<const Hint> hints;  // of the run of the input that is mutated
  std::u32string other;         // a text from another input, to splice with
};

/// Makes one random change.
void mutate_text(std::u32string& text, const Material& material);

}  // namespace everypath::fuzzing
