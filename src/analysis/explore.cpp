// `explore`: the symbolic execution tree.

#include <algorithm>

#include "analysis/annotations.h"
#include "analysis/commands.h"
#include "analysis/proof_attempt.h"
#include "analysis/tree_builder.h"
#include "analysis/wording.h"

namespace everypath {
namespace {

constexpr std::uint32_t kDefaultUnroll = 8;
/// Each step is some nodes, so this is far more than anyone will look at.
constexpr std::uint64_t kStepsOfAPath = 20'000;

void grow_tree(Session& session, const Subject& subject, result::Tree& tree) {
  Plan plan(session, subject);
  plan.make_symbolic_inputs();
  plan.assume_preconditions();
  plan.call();

  TreeBuilder builder(session, subject, plan, tree);
  const std::uint32_t unroll = session.options.unroll.value_or(kDefaultUnroll);
  Policy policy = plan.policy();
  policy.bounds = {.unroll = unroll,
                   .prelude_unroll = std::max(unroll, kDefaultUnroll),
                   .forks = session.options.max_forks.value_or(Bounds::kNone),
                   .steps = kStepsOfAPath};
  policy.observer = &builder;
  std::optional<Prover> prover;
  if (const std::optional<Abstractions> abstractions = abstractions_asked_for(session.options)) {
    policy.verifier = &prover.emplace(*abstractions, signatures_in(session, subject));
    policy.collects_garbage = false;
  }

  Search search(session.machine, plan.script(), policy);
  search.add(plan.start());
  std::optional<Leaf> leaf;
  try {
    while (!search.is_done()) {
      leaf = search.next();
      builder.add_leaf(*leaf);
      leaf.reset();
    }
  } catch (const LimitReached& reached) {
    session.grant_grace();
    if (leaf) builder.add_unfinished(leaf->state, reached.limit());
    for (const State& state : search.waiting()) builder.add_unfinished(state, reached.limit());
  }
  builder.finish();
}

void add_only_leaf(result::Tree& tree, result::Ending ending) {
  tree.not_exhaustive.push_back(ending.message);
  tree.leaves.push_back({.ending = std::move(ending)});
}

}  // namespace

result::Tree explore(const Workspace& workspace, const Target& target, const Options& options) {
  result::Tree tree{.subject = describe(target, code_of(workspace, target))};
  Session session(workspace, options);
  try {
    Subject subject = load_subject(session, target);
    declare_inputs(session, subject);
    grow_tree(session, subject, tree);
  } catch (const NotModelled& refusal) {
    add_only_leaf(tree, {.outcome = result::Outcome::kUnsupported,
                         .message = refusal.what,
                         .place = workspace.place_of(refusal.where)});
  } catch (const LimitReached& reached) {
    add_only_leaf(tree, {.outcome = result::Outcome::kCut, .message = words_for(reached.limit())});
  }
  tree.stats = session.stats(tree.leaves.size());
  return tree;
}

}  // namespace everypath
