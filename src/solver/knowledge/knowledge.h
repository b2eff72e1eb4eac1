#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "solver/knowledge/bounds.h"
#include "solver/knowledge/difference_graph.h"
#include "solver/knowledge/literal_set.h"
#include "solver/knowledge/nogoods.h"
#include "solver/path.h"
#include "solver/solver.h"

namespace everypath {

/// The facts of one path, as the incremental deciders hold them. Moving to another path costs only
/// the facts in which the two differ.
class Knowledge {
 private:
  struct Mark {
    std::size_t literal_set = 0;
    std::size_t bounds = 0;
    DifferenceGraph::Mark graph;
    std::size_t conjuncts = 0;
    std::size_t residue = 0;
    std::size_t watched = 0;
    Nogoods::Mark nogoods;
    bool is_contradictory = false;
  };

 public:
  /// One more fact, for as long as this object lives.
  class Supposition {
   public:
    Supposition(Knowledge& knowledge, const Bool& fact);
    Supposition(const Supposition&) = delete;
    Supposition& operator=(const Supposition&) = delete;
    ~Supposition() { knowledge_.undo_to(before_); }

   private:
    Knowledge& knowledge_;
    Mark before_;
  };

  explicit Knowledge(const SolverOptions& options) : options_(options) {}

  /// Holds the facts of `path` from now on. There must be no supposition.
  void follow(const Path& path);

  [[nodiscard]] bool is_contradictory() const { return is_contradictory_; }
  /// The value that the facts force on a condition, if that is cheap to see.
  std::optional<bool> truth_of(const Bool& condition);
  [[nodiscard]] Interval interval_of(const Int& integer) const;

  /// The facts, with conjunctions taken apart, oldest first.
  [[nodiscard]] std::span<const Bool> conjuncts() const { return conjuncts_; }
  /// The conjuncts that a candidate may violate. One that satisfies these satisfies all.
  [[nodiscard]] std::span<const Bool> residue() const { return residue_; }
  /// The residue in two parts: the facts that must be evaluated one by one, and the others.
  [[nodiscard]] std::span<const Bool> watched() const { return watched_; }
  [[nodiscard]] const Nogoods& nogoods() const { return nogoods_; }
  /// Whether the bounds that have been learned since a fact was assumed now contradict it.
  [[nodiscard]] bool refutes(const Bool& conjunct) const {
    return options_.bounds && bounds_.refutes(Literal(conjunct));
  }
  /// A model near the path's own that is likely to satisfy the facts.
  DifferenceGraph::Candidate candidate();
  /// Whether giving `term` that value would leave the rest of the candidate as it is.
  bool has_room(const Int& term, const Int& value) { return graph_.has_room(term, value); }

 private:
  [[nodiscard]] Mark mark() const;
  void undo_to(const Mark& mark);
  void assume(const Bool& fact);
  /// Gives whether the term is a conjunction whose operands are yet to be assumed.
  bool assume_part(const Term& part);
  void assume_conjunct(const Term& conjunct);
  [[nodiscard]] std::optional<bool> truth_by_bounds(const Term& condition) const;
  std::optional<bool> truth_by_differences(const Term& condition, int depth);

  SolverOptions options_;
  LiteralSet literals_;
  KnownBounds bounds_{literals_};
  DifferenceGraph graph_;
  std::vector<Bool> conjuncts_;
  std::vector<Bool> residue_;
  std::vector<Bool> watched_;
  Nogoods nogoods_;
  bool is_contradictory_ = false;

  Path path_;
  /// The state before each fact of `path_`.
  std::vector<Mark> marks_;
  std::vector<const Path::Link*> news_;  // only for `follow`, which thus allocates nothing
};

}  // namespace everypath
