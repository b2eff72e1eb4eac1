// `explore`: the symbolic execution tree.

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/commands.h"
#include "analysis/inputs/annotations.h"
#include "analysis/inputs/given_input.h"
#include "analysis/snapshots/late_imports.h"
#include "analysis/subject/failures/wording.h"
#include "analysis/tree/inferred.h"
#include "analysis/tree/scheduler.h"
#include "analysis/tree/tree_builder.h"
#include "analysis/tree/tree_search.h"
#include "explore/joins.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

/// So many nodes and leaves may be sent in drafts whatever the size of the tree.
constexpr std::size_t kFreeDrafts = 2000;

void note_changed_arguments(const Model& given, const Model& first,
                            const std::vector<const SymbolicInput*>& roots, const Options& options,
                            result::Tree& tree) {
  for (const SymbolicInput* root : roots) {
    const auto flag =
        std::ranges::find(options.arguments, root->root().name, &result::Binding::name);
    if (flag == options.arguments.end() || literal_at(*root, given) == literal_at(*root, first))
      continue;
    tree.assumptions.push_back(
        fmt::format("{}={} in place of --arg {}={}, which a precondition or an assumption excludes",
                    flag->name, literal_at(*root, first), flag->name, flag->text));
  }
}

std::string_view name_of(Options::Order order) {
  constexpr std::array<std::string_view, 4> kNames{"dfs", "bfs", "random", "coverage"};
  return kNames.at(static_cast<std::size_t>(order));
}

void refuse_clashing_orders(const Options& options) {
  const bool is_concolic = options.mode == Options::Mode::kConcolic;
  if (int{is_concolic} + int{options.order.has_value()} + int{options.merges_tree} > 1) {
    throw UsageError(
        "--search, --merge and --mode concolic each set the order of the paths: pass only one");
  }
}

/// Grows a tree in the order that the options ask for, until it is whole or a limit is reached.
class TreeGrowth {
 public:
  TreeGrowth(Session& session, const Subject& subject, result::Tree& tree)
      : session_(session),
        options_(session.options),
        tree_(tree),
        paths_(session, subject, tree.invariants),
        search_(paths_.search()),
        builder_(session, subject, paths_.harness(), tree) {
    if (!options_.at.empty())
      builder_.mark_path_of(given_input(session, subject, paths_.harness().roots(), options_.at));
    search_.policy().observer = &builder_;
    tree.concolic = search_.policy().guide != nullptr;
  }

  void run() {
    std::string cut = fmt::format("after {} nodes", options_.max_nodes.value_or(0));
    bool is_whole = false;
    try {
      is_whole = tree_.concolic         ? follow_runs()
                 : options_.merges_tree ? follow_merged_paths()
                                        : follow_paths();
    } catch (const LimitReached& reached) {
      session_.grant_grace();
      cut = words_for(reached.limit());
    }
    if (leaf_) builder_.add_unfinished(leaf_->state, cut);
    for (const State& state : search_.waiting()) builder_.add_unfinished(state, cut);
    if (!is_whole && options_.merges_tree) builder_.cut_loose_ends(cut);
    builder_.finish();
  }

 private:
  [[nodiscard]] bool has_room() const {
    return !options_.max_nodes || tree_.nodes.size() < *options_.max_nodes;
  }

  void add_leaf() {
    if (leaf_) builder_.add_leaf(*leaf_);
    if (std::exchange(leaf_, std::nullopt)) send_draft();
  }

  /// The solver does not always stop in time, and then the process is ended. Drafts of a large tree
  /// grow geometrically, so that all of them cost a few times what the tree does.
  void send_draft() {
    const std::size_t size = tree_.nodes.size() + tree_.leaves.size();
    if (!options_.on_tree_draft || search_.is_done() || drafted_ > kFreeDrafts + (2 * size)) return;
    drafted_ += size;
    result::Tree draft = tree_;
    builder_.list_symbols_and_sources(draft);
    options_.on_tree_draft(draft);
  }

  bool follow_paths() {
    std::optional<Scheduler> scheduler;
    if (options_.order || options_.max_nodes) {
      scheduler.emplace(search_, builder_, options_.order.value_or(Options::Order::kDepthFirst),
                        options_.seed);
    }
    while (!search_.is_done() && has_room()) {
      leaf_ = scheduler ? scheduler->advance() : search_.next();
      add_leaf();
    }
    return search_.is_done();
  }

  bool follow_merged_paths() {
    Joins joins(search_);
    joins.on_merge([&](const State& first, const State& second, State& merged) {
      builder_.add_merge(first, second, merged);
    });
    while (!joins.is_done() && has_room()) {
      leaf_ = joins.next();
      add_leaf();
    }
    return joins.is_done();
  }

  bool follow_runs() {
    Guide& guide = *search_.policy().guide;
    const Model given = *guide.input_on(Path());
    std::optional<Path> untried;  // the side of a fork that the next run is to take
    while (!search_.is_done() && has_room()) {
      leaf_ = search_.next();
      const Model* input = guide.input_on(leaf_->state.path);
      if (input && !untried)
        note_changed_arguments(given, *input, paths_.harness().roots(), options_, tree_);
      builder_.add_run(*leaf_, input, untried);
      leaf_.reset();
      send_draft();
      if (!search_.is_done()) untried = search_.waiting().back().path;
    }
    return search_.is_done();
  }

  Session& session_;
  const Options& options_;
  result::Tree& tree_;
  TreeSearch paths_;
  Search& search_;
  TreeBuilder builder_;
  std::optional<Leaf> leaf_;  // whose path has ended, and which the tree still lacks
  std::size_t drafted_ = 0;   // nodes and leaves, in all drafts
};

void add_only_leaf(result::Tree& tree, result::Ending ending) {
  const bool is_cut = ending.outcome == result::Outcome::kCut;
  tree.not_exhaustive.push_back((is_cut ? "cut " : "") + ending.message);
  tree.leaves.push_back({.ending = std::move(ending)});
}

}  // namespace

result::Tree explore(const Workspace& workspace, const Target& target, const Options& options) {
  refuse_clashing_orders(options);
  result::Tree tree{.subject = describe(target, code_of(workspace, target))};
  if (options.order) tree.search = name_of(*options.order);
  Options remaining = options;
  tree.invariants = infer_for_tree(workspace, target, remaining);
  const result::Tree blank = tree;
  in_session(workspace, remaining, [&](Session& session) {
    tree = blank;
    try {
      Subject subject = load_subject(session, target);
      declare_inputs(session, subject);
      TreeGrowth(session, subject, tree).run();
    } catch (const NotModelled& refusal) {
      add_only_leaf(tree, {.outcome = result::Outcome::kUnsupported,
                           .message = refusal.what,
                           .place = workspace.place_of(refusal.where)});
    } catch (const LimitReached& reached) {
      add_only_leaf(tree, {.outcome = result::Outcome::kCut, .message = words_for(reached)});
    }
    tree.stats = session.stats(tree.leaves.size());
  });
  if (tree.sources.empty())
    tree.sources.push_back({target.path, workspace.file(target.path).source->text()});
  return tree;
}

}  // namespace everypath
