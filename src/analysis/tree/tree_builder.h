#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/drivers/written_tests.h"
#include "analysis/subject/harness.h"
#include "result/tree.h"
#include "unparse/unparser.h"

namespace everypath {

/// Watches a search, and writes down its tree.
class TreeBuilder final : public Observer {
 public:
  TreeBuilder(Session& session, const Subject& subject, const Harness& harness, result::Tree& tree);

  /// Has the nodes and leaves that `input` reaches show their values there.
  void mark_path_of(const Model& input);

  /// Whether the statement that is about to run gets a node. One at which a path has paused has it.
  [[nodiscard]] bool wants_node(const Machine& machine) const;
  /// How many nodes lie on the path of a state.
  [[nodiscard]] std::size_t depth_of(const State& state) const { return position_of(state).depth; }

  void before_statement(Machine& machine) override;
  void on_jump(Machine& machine, bool is_taken) override;
  void on_infeasible(Machine& machine, const Bool& condition) override;
  /// Gives `merged`, which stands at the same statement as the other two, a node below theirs.
  void add_merge(const State& first, const State& second, State& merged);
  /// Adds the end of a path, unless no input takes that path. Gives the new leaf, or null.
  result::Leaf* add_leaf(const Leaf& leaf, const Model* witness = nullptr);
  /// The same for a concolic run. `untried` ends in the opposite of the condition that was negated.
  void add_run(const Leaf& leaf, const Model* input, const std::optional<Path>& untried);
  /// Adds a path that is cut `when`, without asking the solver for anything more.
  void add_unfinished(const State& state, const std::string& when);
  /// The same for each node that leads nowhere, where the states themselves are lost.
  void cut_loose_ends(const std::string& when);
  void list_symbols_and_sources(result::Tree& tree);
  void finish();

 private:
  /// How far a path has come. `State::cursor` is the index of one.
  struct Position {
    std::optional<std::size_t> node;
    std::size_t depth = 0;
    std::size_t path_size = 0;                     // at that node
    const ir::Instruction* instruction = nullptr;  // with `steps`, the moment of that node
    std::uint64_t steps = 0;
    TestsPassed tests;
    std::size_t tested_size = 0;  // of the path, after the last of those
  };

  [[nodiscard]] const Position& position_of(const State& state) const;
  void move_to(State& state, Position position);
  [[nodiscard]] bool is_shown(const Frame& frame) const;
  [[nodiscard]] bool is_marked(const State& state) const;
  std::string addition_to(const State& state);
  std::string written_branch_to(const State& state);
  void add_node(State& state, result::Node node, bool may_be_marked);
  result::Leaf begin_leaf(const State& state);
  void add_preserved(const Leaf& leaf);
  void find_witness(const State& state, const Model* known, result::Leaf& leaf);
  [[nodiscard]] result::Bindings literals_at(const Model& model) const;
  std::optional<Model> marked_model(const Path& path);

  Session& session_;
  const Subject& subject_;
  const Harness& harness_;
  result::Tree& tree_;
  Unparser unparser_;
  WrittenTests tests_;
  std::vector<Position> positions_;
  std::vector<const ir::Module*> modules_;
  std::optional<Model> marked_input_;
  bool covers_all_inputs_ = true;  // with its cut leaves
};

}  // namespace everypath
