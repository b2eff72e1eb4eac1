#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "result/common.h"

namespace everypath::result {

/// One quality of a tree: what `explore` derived, and what concrete runs showed.
struct Quality {
  bool claimed = true;
  bool holds = true;  // no sample spoke against it
  std::uint64_t samples = 0;
  std::optional<Bindings> counterexample;  // an input
  std::string explanation;                 // what went wrong at that input

  [[nodiscard]] bool contradicts_claim() const { return claimed && !holds; }
};

/// The result of `selfcheck`.
struct Selfcheck {
  Subject subject;
  Quality exhaustive;
  Quality precise;
};

}  // namespace everypath::result
