#include "analysis/selfcheck/audit.h"

#include <algorithm>
#include <random>
#include <set>

#include "analysis/drivers/concrete_run.h"
#include "analysis/drivers/proof_attempt.h"
#include "analysis/selfcheck/concretize.h"
#include "analysis/selfcheck/snapshot.h"
#include "analysis/subject/failures/failure.h"
#include "unparse/witnesses/assignment.h"
#include "unparse/witnesses/sampling.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

constexpr std::size_t kRandomInputs = 100;
constexpr std::size_t kModelsOfALeaf = 3;
constexpr std::size_t kSizesOfSamples = 8;
constexpr std::uint64_t kStepsOfASample = 100'000;

bool is_complete(const Leaf& leaf) {
  return !leaf.ending.is(Ending::Kind::kCut) && !leaf.ending.is(Ending::Kind::kUnsupported);
}

/// Whether one input can stand for several of its states.
bool is_loose(const State& state) {
  return state.notes.has(Note::Kind::kAbstraction) ||
         state.notes.has(Note::Kind::kOverApproximation);
}

/// Whether it is the end of an arbitrary round of a loop, where no run ends.
bool closes_a_round(const Leaf& leaf) {
  return leaf.ending.is(Ending::Kind::kHalt) && leaf.state.notes.has(Note::Kind::kAbstraction);
}

class Audit {
 public:
  Audit(Session& session, const Subject& subject, const Harness& harness, const RecordedTree& tree,
        result::Selfcheck& report)
      : session_(session),
        subject_(subject),
        harness_(harness),
        tree_(tree),
        report_(report),
        solver_(session.machine.solver()),
        random_(session.options.seed) {}

  /// The kinds of sample take turns, so that a limit leaves some of each.
  void run() {
    const std::size_t leaves = tree_.leaves.size();
    const std::size_t rounds =
        std::max({kRandomInputs, kModelsOfALeaf * leaves, tree_.nodes.size()});
    for (std::size_t round = 0; round < rounds; ++round) {
      if (round < kRandomInputs) look_for_leaf(random_input(round));
      if (round < kModelsOfALeaf * leaves) draw_from(tree_.leaves[round % leaves], round / leaves);
      if (round < tree_.nodes.size()) resume(tree_.nodes[round]);
    }
  }

 private:
  /// A tree that abstracts ends a path at a broken clause, so a plain run must end there too.
  Verifier* verifier() { return abstractions_asked_for(session_.options) ? &checker_ : nullptr; }

  Model random_input(std::size_t number) {
    return random_model(harness_.roots(), random_, static_cast<unsigned>(number % kSizesOfSamples));
  }

  /// Nothing if the run tells nothing: it is rejected, does not end, or is approximate itself.
  std::optional<ConcreteRun> plain_run(const Trial& trial) {
    ConcreteRun run(session_, subject_, trial, {.steps = kStepsOfASample, .verifier = verifier()});
    const bool is_telling = run.was_called() && is_complete(run.leaf()) && !run.inexactness() &&
                            !run.leaf().ending.is(Ending::Kind::kExcluded);
    return is_telling ? std::optional(std::move(run)) : std::nullopt;
  }

  void refute(result::Quality& quality, const Trial& trial, std::string why) {
    if (!std::exchange(quality.holds, false)) return;
    quality.explanation = std::move(why);
    quality.counterexample.emplace();
    for (std::size_t at = 0; at < trial.inputs.size(); ++at) {
      quality.counterexample->push_back({subject_.inputs[at].name, literal_of(trial.inputs[at])});
    }
  }

  /// Where the solver cannot tell, the leaf gets the benefit of the doubt.
  bool may_describe(const Leaf& leaf, const Bool& input, const Snapshot& actual) {
    const Answer reached = solver_.check(leaf.state.path, input);
    if (!reached.model) return reached.status == Satisfiability::kUnknown;
    const Snapshot described(session_, leaf, *reached.model);
    if (!described.mismatch(actual)) return true;
    const std::optional<Bool> matches = described.matching(subject_, actual);
    return !matches ||
           solver_.check(leaf.state.path, input && *matches).status != Satisfiability::kUnsat;
  }

  void look_for_leaf(const Model& input) {
    const Trial trial(subject_, harness_.roots(), input);
    if (!report_.exhaustive.holds || !sampled_.insert(trial.literals(subject_)).second) return;
    const std::optional<ConcreteRun> run = plain_run(trial);
    if (!run) return;
    const Snapshot actual(session_, run->leaf(), {});
    const Bool is_input = has_input(harness_.roots(), input);
    // The leaves whose conditions are true as they stand need no search by the solver.
    std::vector<const Leaf*> leaves;
    for (const Leaf& leaf : tree_.leaves) {
      if (is_complete(leaf)) leaves.push_back(&leaf);
    }
    std::ranges::stable_partition(leaves, [&](const Leaf* leaf) {
      return std::ranges::all_of(leaf->state.path.facts(),
                                 [&](const Fact& fact) { return input.satisfies(fact.condition); });
    });
    const bool is_described = std::ranges::any_of(
        leaves, [&](const Leaf* leaf) { return may_describe(*leaf, is_input, actual); });
    ++report_.exhaustive.samples;
    if (!is_described)
      refute(report_.exhaustive, trial,
             fmt::format("the run {}, but no leaf describes it", actual.outcome()));
  }

  void draw_from(const Leaf& leaf, std::size_t number) {
    if (closes_a_round(leaf)) return;
    const Path& path = leaf.state.path;
    const std::vector<const SymbolicInput*> unknowns = harness_.unknowns(leaf.state);
    const std::optional<Model> model =
        number == 0 ? small_model(solver_, path, unknowns)
                    : nearest_model(solver_, path, unknowns, random_input(random_()));
    if (!model) return;
    if (!is_complete(leaf)) return look_for_leaf(*model);
    const Trial trial(subject_, unknowns, *model);
    const std::optional<ConcreteRun> run = report_.precise.holds ? plain_run(trial) : std::nullopt;
    if (!run) return;
    if (const auto mismatch = stray_state(leaf, *model, Snapshot(session_, run->leaf(), {}))) {
      refute(report_.precise, trial, "a leaf " + *mismatch);
    }
    ++report_.precise.samples;
  }

  /// How a state that the leaf describes at this input differs from the run, if one does.
  std::optional<std::string> stray_state(const Leaf& leaf, const Model& model,
                                         const Snapshot& actual) {
    const Snapshot described(session_, leaf, model);
    if (!described.mismatch(actual) && !is_loose(leaf.state)) return std::nullopt;
    // Literals can differ where values do not, as in the order of a set.
    const std::optional<Bool> matches = described.matching(subject_, actual);
    if (!matches) return std::nullopt;
    const Answer stray = solver_.check(
        leaf.state.path, has_input(harness_.unknowns(leaf.state), model) && !*matches);
    return stray.model ? Snapshot(session_, leaf, *stray.model).mismatch(actual) : std::nullopt;
  }

  void resume(const State& node) {
    if (!report_.precise.holds || is_loose(node)) return;
    const std::vector<const SymbolicInput*> unknowns = harness_.unknowns(node);
    const std::optional<Model> model =
        nearest_model(solver_, node.path, unknowns, random_input(random_()));
    if (!model) return;
    const Trial trial(subject_, unknowns, *model);
    const std::optional<ConcreteRun> run = plain_run(trial);
    std::optional<State> start =
        run ? concretize(session_.machine, node, *model, has_input(unknowns, *model))
            : std::nullopt;
    if (!start) return;

    Search search(
        session_.machine, harness_.script(),
        {.bounds = {.steps = kStepsOfASample}, .verifier = verifier(), .choices = GivenChoices()});
    search.add(std::move(*start));
    const Leaf resumed = search.next();
    const std::optional<Model> end = solver_.check(resumed.state.path, true).model;
    if (!end || !search.is_done() || !is_complete(resumed) || is_loose(resumed.state)) return;
    if (const auto mismatch = stray_state(resumed, *end, Snapshot(session_, run->leaf(), {}))) {
      refute(report_.precise, trial,
             fmt::format("a run resumed at line {} {}", node.frame->site().span.line, *mismatch));
    }
    ++report_.precise.samples;
  }

  Session& session_;
  const Subject& subject_;
  const Harness& harness_;
  const RecordedTree& tree_;
  result::Selfcheck& report_;
  Solver& solver_;
  ClauseChecker checker_;
  std::mt19937_64 random_;
  std::set<std::vector<std::string>> sampled_;
};

}  // namespace

void audit_tree(Session& session, const Subject& subject, const Harness& harness,
                const RecordedTree& tree, result::Selfcheck& report) {
  report.exhaustive.claimed = tree.claims_exhaustive;
  report.precise.claimed = tree.claims_precise;
  try {
    Audit(session, subject, harness, tree, report).run();
  } catch (const LimitReached&) {  // NOLINT(bugprone-empty-catch)
    // The report counts the samples that were taken until then.
  }
}

}  // namespace everypath
