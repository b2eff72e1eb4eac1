#include "analysis/selfcheck/recorded_tree.h"

#include <cstddef>
#include <random>
#include <utility>

#include "analysis/tree/leaves.h"

namespace everypath {
namespace {

constexpr std::size_t kSampledNodes = 100;

/// Keeps a uniform sample of the states that it sees.
class NodeSampler final : public Observer {
 public:
  NodeSampler(std::vector<State>& nodes, std::uint64_t seed) : nodes_(nodes), random_(seed) {}

  void before_statement(Machine& machine) override {
    if (machine.is_nested()) return;
    if (seen_++ < kSampledNodes) {
      nodes_.push_back(machine.snapshot());
    } else if (const std::size_t place = random_() % seen_; place < kSampledNodes) {
      nodes_[place] = machine.snapshot();
    }
  }

 private:
  std::vector<State>& nodes_;
  std::mt19937_64 random_;
  std::size_t seen_ = 0;
};

}  // namespace

RecordedTree record_tree(Session& session, const Subject& subject, TreeSearch& paths) {
  RecordedTree tree;
  NodeSampler sampler(tree.nodes, session.options.seed);
  Search& search = paths.search();
  search.policy().observer = &sampler;
  result::Tree losses;
  try {
    while (!search.is_done()) {
      Leaf leaf = search.next();
      if (!is_path_of_an_input(session, subject, leaf)) continue;
      note_losses(subject, leaf, losses);
      if (leaf.state.notes.has(Note::Kind::kUndecidedBranch)) {
        const Satisfiability status = session.machine.solver().check(leaf.state.path, true).status;
        if (status == Satisfiability::kUnknown) tree.claims_precise = false;
      }
      tree.leaves.push_back(std::move(leaf));
    }
  } catch (const LimitReached&) {
    tree.claims_exhaustive = false;
  }
  search.policy().observer = nullptr;
  tree.claims_exhaustive = tree.claims_exhaustive && losses.exhaustive();
  tree.claims_precise = tree.claims_precise && losses.precise();
  return tree;
}

}  // namespace everypath
