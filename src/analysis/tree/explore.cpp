// `explore`: the symbolic execution tree.

#include <algorithm>
#include <optional>

#include "analysis/commands.h"
#include "analysis/inputs/annotations.h"
#include "analysis/inputs/given_input.h"
#include "analysis/snapshots/late_imports.h"
#include "analysis/subject/wording.h"
#include "analysis/tree/tree_builder.h"
#include "analysis/tree/tree_search.h"
#include "spell/witness.h"

namespace everypath {
namespace {

void note_changed_arguments(const Model& given, const Model& first,
                            const std::vector<const Origin*>& roots, const Options& options,
                            result::Tree& tree) {
  for (const Origin* root : roots) {
    const auto flag =
        std::ranges::find(options.arguments, root->root().name, &result::Binding::name);
    if (flag == options.arguments.end() || literal_at(*root, given) == literal_at(*root, first))
      continue;
    tree.assumptions.push_back(
        fmt::format("{}={} in place of --arg {}={}, which a precondition or an assumption excludes",
                    flag->name, literal_at(*root, first), flag->name, flag->text));
  }
}

void grow_tree(Session& session, const Subject& subject, result::Tree& tree) {
  TreeSearch paths(session, subject);
  TreeBuilder builder(session, subject, paths.harness(), tree);
  if (!session.options.at.empty()) {
    builder.mark_path_of(
        given_input(session, subject, paths.harness().roots(), session.options.at));
  }
  Search& search = paths.search();
  search.policy().observer = &builder;
  tree.concolic = search.policy().guide != nullptr;

  std::optional<Leaf> leaf;
  try {
    Guide* guide = search.policy().guide;
    const Model given = guide ? *guide->input_on(Path()) : Model();
    std::optional<Path> untried;  // the side of a fork that the next run is to take
    while (!search.is_done()) {
      leaf = search.next();
      if (guide) {
        const Model* input = guide->input_on(leaf->state.path);
        if (input && !untried)
          note_changed_arguments(given, *input, paths.harness().roots(), session.options, tree);
        builder.add_run(*leaf, input, untried);
      } else {
        builder.add_leaf(*leaf);
      }
      leaf.reset();
      if (!search.is_done()) untried = search.waiting().back().path;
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
  const result::Tree blank = tree;
  in_session(workspace, options, [&](Session& session) {
    tree = blank;
    try {
      Subject subject = load_subject(session, target);
      declare_inputs(session, subject);
      grow_tree(session, subject, tree);
    } catch (const NotModelled& refusal) {
      add_only_leaf(tree, {.outcome = result::Outcome::kUnsupported,
                           .message = refusal.what,
                           .place = workspace.place_of(refusal.where)});
    } catch (const LimitReached& reached) {
      add_only_leaf(tree,
                    {.outcome = result::Outcome::kCut, .message = words_for(reached.limit())});
    }
    tree.stats = session.stats(tree.leaves.size());
  });
  return tree;
}

}  // namespace everypath
