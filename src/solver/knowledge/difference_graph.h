#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solver/knowledge/literal_set.h"
#include "solver/knowledge/scoped_map.h"
#include "term/evaluation/model.h"

namespace everypath {

/// Decides conjunctions of `x - y <= c` and `x <= c`, where `x` and `y` are any terms. It keeps a
/// value for each term that satisfies all the constraints, and a new constraint moves only the
/// values that are in its way. The values start as those of a model, which is read on demand.
class DifferenceGraph {
 public:
  enum class Outcome : std::uint8_t {
    kContradiction,
    /// The literal holds in each `candidate`.
    kEnforced,
    /// The literal is not of this kind, or speaks of terms that a model cannot set at will.
    kNotEnforced,
  };
  struct Mark {
    std::size_t vertices = 0;
    std::size_t links = 0;
  };
  struct Candidate {
    Model model;
    /// Two applications whose values differ although their arguments have the same values.
    std::optional<std::pair<Int, Int>> clash;
  };

  DifferenceGraph();

  /// Starts from the values of a model that satisfies all the literals assumed.
  void adopt(Model model);
  /// After a contradiction, the graph must be undone to a mark before it.
  Outcome assume(const Literal& literal);

  /// The value that the constraints force on a comparison.
  std::optional<bool> truth_of(const Term& atom);
  /// The tightest bounds that the constraints put on `x - y + c`, `x + c` or `c - x`.
  [[nodiscard]] Interval interval_of(const Int& integer) const;
  /// Whether `term` can take that value while all other terms keep theirs.
  bool has_room(const Int& term, const Int& value);
  /// The adopted model, changed to the present values as far as that is possible.
  Candidate candidate();

  [[nodiscard]] Mark mark() const { return {vertices_.size(), links_.size()}; }
  void undo_to(Mark mark);

 private:
  using Index = std::size_t;
  /// The vertex whose value is always zero.
  static constexpr Index kZero = 0;
  enum Direction : std::uint8_t { kDown, kUp };

  /// `plus - minus + offset`. A missing term is the constant zero.
  struct Difference {
    Int plus;
    Int minus;
    Int offset;
  };
  /// A vertex that may not be left behind its leader's value plus `weight`.
  struct Follower {
    Index vertex;
    Int weight;
  };
  struct Vertex {
    Int term;
    Int value;
    /// `value` is read from the model again unless this is the present epoch.
    std::uint64_t epoch = 0;
    bool has_moved = false;
    std::array<std::vector<Follower>, 2> followers;
  };
  /// A change to the end of a list of followers.
  struct Link {
    Index leader;
    Direction direction;
    std::optional<Int> replaced_weight;
  };
  enum class Push : std::uint8_t { kDone, kCycle, kTooLong };

  static std::optional<Difference> difference_of(const Term& integer);
  [[nodiscard]] std::optional<Index> find(const Int& term) const;
  Index vertex_for(const Int& term);
  const Int& value_of(Index vertex);
  void move(Index vertex, Int value);
  void undo_moves();

  void add_follower(Index leader, Direction direction, Follower follower);
  /// Each adds `left - right <= weight`.
  void link(Index left, Index right, const Int& weight);
  Outcome constrain(Index left, Index right, const Int& weight);
  Push make_room(Direction first, Index near, Index far, const Int& weight);
  Push push(Direction direction, Index start, const Int& target, Index fixed, Int& overshoot);
  [[nodiscard]] std::optional<Int> greatest_difference(Index left, Index right) const;

  Model model_;
  std::uint64_t epoch_ = 1;
  ScopedMap<Index> indices_;
  std::vector<Vertex> vertices_;
  std::vector<Link> links_;
  /// The vertices that are applications to arguments that are not constant.
  std::vector<Index> indexed_;
  /// The vertices whose value may differ from the model's.
  std::vector<Index> moved_;
  /// The values before the moves for the latest constraint.
  std::vector<std::pair<Index, Int>> journal_;
  std::vector<Index> queue_;
};

}  // namespace everypath
