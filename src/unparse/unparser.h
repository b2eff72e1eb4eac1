#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "model/step.h"
#include "model/value.h"
#include "solver/path.h"
#include "solver/solver.h"
#include "term/evaluation/model.h"

namespace everypath {

/// Python source for a concrete value, as `repr` writes it where that is source. It never forks.
std::string literal_of(Step& step, const Value& value);
/// The same for what a symbolic value is under `model`.
std::string literal_of(Step& step, const Value& value, const Model& model);

/// Writes conditions and symbolic values as Python over the names of the inputs.
class Unparser {
 public:
  explicit Unparser(Solver& solver);
  Unparser(const Unparser&) = delete;
  Unparser& operator=(const Unparser&) = delete;
  ~Unparser();

  /// Tells of an input, so that no other name clashes with it and no built-in is taken for it.
  void reserve(const std::string& input_name);

  /// The path condition, which `eval` can compute for any input without raising.
  std::string condition(const Path& path);
  /// What the facts from position `from` on add to those before; empty if nothing.
  std::string addition(const Path& path, std::size_t from);
  /// A value, which `eval` can compute wherever `path` holds. It never forks.
  std::string expression(Step& step, const Value& value, const Path& path);

  /// Each name used so far that is no input, with where it comes from.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> symbols() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace everypath
