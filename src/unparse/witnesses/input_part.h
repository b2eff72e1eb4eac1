#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/symbolic/symbolic_input.h"
#include "term/evaluation/model.h"

namespace everypath::unparse {

/// One part of a symbolic input, at constant indices.
struct InputPart {
  /// No more items than this are listed.
  static constexpr std::int64_t kMostItems = 1'000'000;

  const SymbolicInput* place;
  std::vector<Int> indices;

  [[nodiscard]] const SymbolicType& type() const { return place->type(); }
  [[nodiscard]] InputPart part(std::size_t at) const { return {&place->part(at), indices}; }
  [[nodiscard]] InputPart item(std::size_t at, const Int& index) const;

  [[nodiscard]] bool has_length() const;
  [[nodiscard]] bool is_scalar() const;
  [[nodiscard]] bool is_character() const;

  /// The length or option that says which parts there are, if any does.
  [[nodiscard]] std::optional<Int> structure() const;
  [[nodiscard]] std::int64_t structure_under(const Model& model) const;
  /// The parts that it has under `model`, in the order in which a literal writes them.
  [[nodiscard]] std::vector<InputPart> parts_under(const Model& model) const;
};

}  // namespace everypath::unparse
