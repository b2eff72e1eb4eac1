#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/drivers/concolic.h"
#include "analysis/subject/failures/failure.h"
#include "analysis/subject/subject.h"
#include "explore/deepening.h"

namespace everypath {

/// What a command searches: a script on symbolic inputs, and what becomes of its paths and runs.
class SearchProblem {
 public:
  virtual ~SearchProblem() = default;

  [[nodiscard]] virtual const Script& script() const = 0;
  [[nodiscard]] virtual const std::vector<const SymbolicInput*>& roots() const = 0;
  [[nodiscard]] virtual State start() const = 0;
  /// Its observer and its verifier.
  [[nodiscard]] virtual Policy policy() { return {}; }
  /// What a concrete run needs values for, to go the way of `state`.
  [[nodiscard]] virtual std::vector<const SymbolicInput*> unknowns(const State& /*state*/) const {
    return roots();
  }
  /// Takes in the end of a path. `is_of_all_inputs` if its search leaves no input out.
  virtual void examine(const Leaf& leaf, bool is_of_all_inputs) = 0;
  /// Runs one input concretely.
  virtual void try_input(const std::vector<const SymbolicInput*>& unknowns, const Model& input) = 0;
};

/// Makes the problem for inputs in which no length is over `longest`, if that is given.
using ProblemMaker =
    std::function<std::unique_ptr<SearchProblem>(std::optional<std::int64_t> longest)>;

/// One search through the paths of a problem, in the mode and under the bounds that the user has
/// set.
class Searcher {
 public:
  /// A concolic one goes depth first, whatever the `order`. With a `pinning_seed` it is concolic
  /// in either mode, from an input of that seed, and all its conditions are linear.
  Searcher(Session& session, const Subject& subject, std::unique_ptr<SearchProblem> problem,
           Deepening::Order order, std::optional<std::uint64_t> pinning_seed = {});
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;

  /// Follows one more path, which says nothing about all inputs.
  void follow_some_input();

  [[nodiscard]] SearchProblem& problem() { return *problem_; }
  [[nodiscard]] Deepening& paths() { return paths_; }
  [[nodiscard]] const Deepening& paths() const { return paths_; }

 private:
  std::unique_ptr<SearchProblem> problem_;
  std::optional<ConcolicGuide> guide_;
  Deepening paths_;
};

}  // namespace everypath
