#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/symbolic/symbolic_input.h"
#include "solver/path.h"
#include "solver/solver.h"
#include "term/evaluation/model.h"

namespace everypath {

/// A concrete input, as a tree of values and of the calls that make its objects.
struct Witness {
  /// Whether it or a part of it passes `test`.
  [[nodiscard]] bool any_part(FunctionRef<bool(const Witness&)> test) const;
  /// Whether all its numbers are within ±100, and no length is over 100.
  [[nodiscard]] bool is_modest() const;

  SymbolicTypeRef type;  // neither a union nor a reference
  Value constant;        // of a number, a text or a kConstant
  /// The items; the keys and values in turn; or the arguments.
  std::vector<Witness> parts;
  SymbolicType::Basis basis =
      SymbolicType::Basis::kDeclared;  // of its type, or of a union around that
  std::optional<Notation> notation;    // in place of that of its type
};

/// The value at `place` under `model`.
Witness witness_at(const SymbolicInput& place, const Model& model, std::vector<Int> indices = {});

/// Gives the text for a piece of a notation that is a name.
using NameWriter = FunctionRef<std::string(const Notation::Piece&)>;
/// The one for the module under analysis.
inline constexpr auto kLocalName = [](const Notation::Piece& name) { return name.text; };
std::string source_of(const Witness& witness, NameWriter name_of);
/// An expression that gives the value in the module under analysis.
std::string literal_of(const Witness& witness);
std::string literal_at(const SymbolicInput& place, const Model& model,
                       std::vector<Int> indices = {});

/// A model of `path` in which the values at `roots` are small: short sequences, numbers near zero,
/// printable text. The keys of each table differ in it. Nothing if the solver finds none.
std::optional<Model> small_model(Solver& solver, const Path& path,
                                 std::span<const SymbolicInput* const> roots);

}  // namespace everypath
