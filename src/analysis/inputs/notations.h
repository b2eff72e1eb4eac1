#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "machine/machine.h"
#include "model/symbolic/notation.h"

namespace everypath {

/// Finds out how Python source names things: in the module under analysis, and in a script.
class Notations {
 public:
  Notations(Machine& machine, Value module) : machine_(machine), module_(std::move(module)) {}

  /// From a text with holes, as `runtime.recipes.Recipe.written` describes it.
  Notation parse(std::string_view pattern);
  /// Of a class or a function, or of a global. Nothing if no import can reach it.
  std::optional<Notation> of(const Value& value);

 private:
  Notation::Piece piece_for(ImportedName name);
  [[nodiscard]] std::optional<ImportedName> as_global(const Value& module,
                                                      const Value& value) const;
  [[nodiscard]] Value follow(const ImportedName& name) const;

  Machine& machine_;
  Value module_;
};

/// The notation, and then that text with holes.
Notation followed_by(Notation notation, const Notation& rest);
/// As it reads in the module under analysis, if it has no holes.
std::string local_text(const Notation& notation);

}  // namespace everypath
