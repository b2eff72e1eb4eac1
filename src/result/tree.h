#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "result/check.h"
#include "result/common.h"

namespace everypath::result {

/// The state in which one statement is about to run.
struct Node {
  std::optional<std::size_t> parent;  // an earlier index in `Tree::nodes`; absent for the root
  std::string file;
  std::uint32_t line = 0;
  std::string statement;            // one line: a compound statement gives its header
  std::string condition = "True";   // the whole path condition
  std::string branch;               // what the step from the parent added to it; empty if nothing
  Bindings store;                   // expressions
  std::optional<Bindings> witness;  // an input that reaches the node; else reports take a leaf's
  /// Present on the path that `--at` takes: the store's literals at that input.
  std::optional<Bindings> concrete_store;
  std::string written_branch;  // `branch` as the source wrote it; empty if no test of its decided
  /// The last nodes of the other paths that were merged with the parent's on the way here.
  std::vector<std::size_t> merged_from;
};

/// The state in which a path ends. Reports draw it as a child of its node.
struct Leaf {
  /// The last statement of the path. Absent only if the path ended before its first statement.
  std::optional<std::size_t> node;
  Ending ending;
  std::string condition = "True";
  std::string branch;  // what the last statement added to the condition; empty if nothing
  Bindings store;
  std::optional<bool> feasible = true;  // absent where the solver could not tell
  std::optional<Bindings> witness;      // in concolic mode, the input of the run
  std::string negated;  // in concolic mode, the condition negated to get that input; else empty
  std::optional<Bindings> concrete_store;  // as in `Node`
  std::string concrete_value;    // with it or in a concolic run, the literal of `ending.value`
  std::string written_branch;    // as in `Node`
  bool is_failure = false;       // unlike an exception that is deliberate or announced
  std::size_t nodes_before = 0;  // how many the search had made when this path ended
};

/// A file that nodes refer to, decoded to UTF-8 with "\n" for its line ends.
struct Source {
  std::string file;
  std::string text;
};

/// The result of `explore`.
struct Tree {
  Subject subject;
  Bindings inputs;           // each with its type, as an annotation
  std::vector<Node> nodes;   // a node's id is its index
  std::vector<Leaf> leaves;  // in concolic mode, in the order of the runs
  bool concolic = false;
  /// Why the tree is not exhaustive, such as "line 4: cut after 8 rounds". Empty if it is.
  std::vector<std::string> not_exhaustive;
  /// Why the tree is not precise. Empty if it is.
  std::vector<std::string> not_precise;
  Bindings symbols;            // each name that is no input, with where it comes from
  std::optional<Bindings> at;  // the input of `--at`
  std::vector<std::string> assumptions;
  std::vector<Source> sources;                 // the subject's file comes first
  std::vector<std::uint32_t> coverable_lines;  // the subject's statements, ascending
  Stats stats;
  std::string search;                 // the order that `--search` has named, or empty
  std::vector<Invariant> invariants;  // the inferred ones that stand for loops and calls
  bool is_at_excluded = false;        // a precondition or an assumption keeps `at` out

  [[nodiscard]] bool exhaustive() const { return not_exhaustive.empty(); }
  [[nodiscard]] bool precise() const { return not_precise.empty(); }
};

}  // namespace everypath::result
