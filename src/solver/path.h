#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "support/rc.h"
#include "term/evaluation/model.h"
#include "term/term.h"

namespace everypath {

/// Why a fact is on a path. The solver treats all alike.
enum class Role : std::uint8_t {
  kBranch,
  kAssumption,
  kAxiom,  ///< a definition, which is not printed
};

struct Fact {
  Bool condition;
  Role role = Role::kBranch;
};

/// A path condition: a list of facts that shares its prefix with the paths that it came from.
class Path {
 public:
  /// A fact, and all those before it.
  struct Link : Counted {
    Fact fact;
    Rc<const Link> previous;
    std::size_t size = 0;
  };

  /// This path and one more fact. The constant `true` adds nothing.
  [[nodiscard]] Path with(Bool condition, Role role = Role::kBranch) const;
  /// This path, remembering a model that satisfies all its facts.
  [[nodiscard]] Path with_model(Model model) const;

  [[nodiscard]] std::size_t size() const { return last_ ? last_->size : 0; }
  /// The facts from position `from` on, oldest first.
  [[nodiscard]] std::vector<Fact> facts(std::size_t from = 0) const;
  /// The first `count` facts.
  [[nodiscard]] Path prefix(std::size_t count) const;
  /// The number of leading facts that both paths have from a common ancestor.
  [[nodiscard]] std::size_t shared_size(const Path& other) const;

  /// The last model remembered, if it also satisfies the facts that were added since.
  [[nodiscard]] std::optional<Model> model() const;
  /// The last model remembered, whether or not it still fits. The solver stays near it.
  [[nodiscard]] const Model& last_model() const { return model_; }
  /// Null for the empty path.
  [[nodiscard]] const Link* last() const { return last_.get(); }

 private:
  static constexpr std::size_t kRefuted = SIZE_MAX;

  Rc<const Link> last_;
  Model model_;
  /// How many facts `model_` is known to satisfy, or `kRefuted`.
  mutable std::size_t satisfied_ = 0;
};

}  // namespace everypath
