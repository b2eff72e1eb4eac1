#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "analysis/subject/harness.h"
#include "result/tree.h"
#include "spell/speller.h"

namespace everypath {

/// Watches a search, and writes down its tree.
class TreeBuilder final : public Observer {
 public:
  TreeBuilder(Session& session, const Subject& subject, const Harness& harness, result::Tree& tree);

  /// Has the nodes and leaves that `input` reaches show their values there.
  void mark_path_of(const Model& input);

  void before_statement(Machine& machine) override;
  void on_infeasible(Machine& machine, const Bool& condition) override;
  /// Adds the end of a path, unless no input takes that path. Gives the new leaf, or null.
  result::Leaf* add_leaf(const Leaf& leaf, const Model* witness = nullptr);
  /// The same for a concolic run. `untried` ends in the opposite of the condition that was negated.
  void add_run(const Leaf& leaf, const Model* input, const std::optional<Path>& untried);
  /// Adds a path that a limit has stopped, without asking the solver for anything more.
  void add_unfinished(const State& state, Limit limit);
  /// Lists the symbols and the sources.
  void finish();

 private:
  [[nodiscard]] bool is_shown(const Frame& frame) const;
  std::string addition_since(std::optional<std::size_t> node, const Path& path);
  result::Leaf begin_leaf(const State& state, const Path& path);
  void find_witness(const State& state, const Model* known, result::Leaf& leaf);
  [[nodiscard]] result::Bindings literals_at(const Model& model) const;
  std::optional<Model> marked_model(const State& state);

  Session& session_;
  const Subject& subject_;
  const Harness& harness_;
  result::Tree& tree_;
  Speller speller_;
  std::vector<std::size_t> path_sizes_;  // of each node
  std::vector<const ir::Module*> modules_;
  std::optional<Model> marked_input_;
};

}  // namespace everypath
