#include "analysis/check/bug_search.h"

#include <algorithm>
#include <utility>

#include "analysis/drivers/proof_attempt.h"

namespace everypath {
namespace {

constexpr unsigned kOpeningLevels = 2;
constexpr unsigned kSmallProbes = 24;
/// While the cheap deciders suffice, a small tree is finished rather than merged or abstracted.
constexpr std::uint64_t kEffortWithoutZ3 = 3'000;
constexpr std::uint64_t kEffortOfAShallowTree = 60'000;
constexpr unsigned kShallowLevels = 4;
/// A run that neither forks nor builds terms goes on for so long before a proof is tried.
constexpr std::uint64_t kConcreteSteps = 250'000;
constexpr std::size_t kTermsOfAConcreteRun = 64;
/// Merging is given up once the paths outnumber the merges by so much.
constexpr std::uint64_t kLeavesPerMerge = 4;
constexpr std::uint64_t kLeavesWithoutAMerge = 12;
// What merging may use before a proof is tried.
constexpr std::uint64_t kEffortOfMerging = 40'000;
constexpr std::uint64_t kMergingPerInstruction = 16;  // of a function so long that this is more
constexpr std::uint64_t kZ3QueriesOfMerging = 4;
constexpr unsigned kLevelsOfMerging = 3;

/// One query on text or floats can take all the time there is.
bool is_hard_to_solve(const Subject& subject) {
  bool is_hard = false;
  const auto look = [&](const SymbolicType& part) {
    is_hard |= part.kind == Kind::kStr || part.kind == Kind::kBytes || part.kind == Kind::kFloat;
  };
  for (const Input& input : subject.inputs) {
    if (input.is_used) input.type->for_each_part(look);
  }
  for (const History& history : subject.histories) history.steps->for_each_part(look);
  return is_hard;
}

}  // namespace

class BugSearch::Problem final : public SearchProblem {
 public:
  Problem(BugSearch& owner, std::optional<std::int64_t> longest)
      : owner_(owner), harness_(owner.session_, owner.subject_) {
    harness_.make_symbolic_inputs(longest, Harness::Making::kOnFirstUse);
    harness_.assume_preconditions();
    harness_.call_and_check();
  }

  [[nodiscard]] const Harness& harness() const { return harness_; }
  [[nodiscard]] const Script& script() const override { return harness_.script(); }
  [[nodiscard]] const std::vector<const SymbolicInput*>& roots() const override {
    return harness_.roots();
  }
  [[nodiscard]] State start() const override { return harness_.start(); }
  [[nodiscard]] Policy policy() override {
    return {.observer = &owner_.evidence_.coverage, .verifier = &owner_.checker_};
  }
  [[nodiscard]] std::vector<const SymbolicInput*> unknowns(const State& state) const override {
    return harness_.unknowns(state);
  }
  void examine(const Leaf& leaf, bool is_of_all_inputs) override {
    const std::optional<Doubt> doubt = owner_.evidence_.examine(harness_, leaf);
    if (doubt && is_of_all_inputs) add_doubt(owner_.doubts_, *doubt);
  }
  void try_input(const std::vector<const SymbolicInput*>& unknowns, const Model& input) override {
    owner_.evidence_.try_input({owner_.subject_, unknowns, input}, fuzzing::kStepsOfARun);
  }

 private:
  BugSearch& owner_;
  Harness harness_;
};

/// All inputs, with paths merged. It is given up at its first doubt, or if too little merges.
class BugSearch::MergedPaths final : public Strategy {
 public:
  explicit MergedPaths(BugSearch& owner) : owner_(owner) {}

  void begin() {
    searcher.emplace(owner_.session_, owner_.subject_,
                     std::make_unique<Problem>(owner_, std::nullopt), Deepening::Order::kMerging);
  }
  [[nodiscard]] bool has_work() const override { return searcher && !searcher->paths().is_done(); }
  void advance() override {
    const std::optional<Leaf> leaf = searcher->paths().next();
    const Harness& harness = static_cast<Problem&>(searcher->problem()).harness();
    const bool is_useless =
        ++leaves_ > kLeavesWithoutAMerge + kLeavesPerMerge * searcher->paths().merges() ||
        (leaf && (leaf->ending.is(Ending::Kind::kUnsupported) ||
                  leaf->state.notes.has(Note::Kind::kUndecidedBranch) ||
                  owner_.evidence_.examine(harness, *leaf)));
    if (is_useless) searcher.reset();
  }

  std::optional<Searcher> searcher;

 private:
  BugSearch& owner_;
  std::uint64_t leaves_ = 0;
};

BugSearch::BugSearch(Session& session, const Subject& subject, Evidence& evidence)
    : session_(session),
      subject_(subject),
      evidence_(evidence),
      checker_({}, signatures_in(session, subject)),
      inputs_(session, subject,
              [this](std::optional<std::int64_t> longest) {
                return std::make_unique<Problem>(*this, longest);
              },
              kWeightsForBugs,
              {.try_trial =
                   [&evidence](const Trial& trial) {
                     const std::size_t known = evidence.bugs.size();
                     evidence.try_input(trial, fuzzing::kStepsOfARun);
                     return evidence.bugs.size() > known;
                   },
               .lines = &evidence.coverage}),
      merged_(std::make_unique<MergedPaths>(*this)) {
  inputs_.portfolio().add(*merged_, kWeightsForBugs.merged_paths);
}

BugSearch::~BugSearch() = default;

bool BugSearch::is_conclusive() const {
  return (inputs_.all_paths().is_done() && doubts_.empty()) ||
         (merged_->searcher && !merged_->has_work());
}

bool BugSearch::is_over() const { return is_conclusive() || inputs_.is_over(); }

void BugSearch::open(std::uint64_t effort) {
  if (!inputs_.has_short_inputs()) {
    inputs_.follow_any_input();
    run_concrete_stretch();
  }
  // One long path would make the fuzzer due, so it waits for all that may still settle this.
  Portfolio& portfolio = inputs_.portfolio();
  const auto is_open = [&] { return !is_settled() && !portfolio.is_over(); };
  // Deeper rounds can be dear for the solver, and a proof may make them needless.
  const std::uint64_t start = session_.effort();
  while (is_open() && inputs_.all_paths().level() < kOpeningLevels &&
         session_.effort() - start < effort)
    portfolio.take_turn();
  if (is_settled()) return;
  const SolverStatistics& statistics = session_.machine.solver().statistics();
  const std::uint64_t until = session_.effort() + kEffortWithoutZ3;
  while (is_open() && statistics.z3_queries == 0 && session_.effort() < until)
    portfolio.take_turn();
  // Merging counts rounds and forks in its own way, so it cannot keep to the user's bounds.
  const Options& options = session_.options;
  if (!is_settled() && options.merge && options.mode != Options::Mode::kConcolic &&
      !options.unroll && !options.max_forks && !inputs_.all_paths().is_single_path()) {
    try_merging();
  }
  if (!is_settled()) inputs_.let_fuzzer_catch_up();
}

/// An endless loop soon outgrows the bounds. A tree that has not is likely to end, and following
/// it is then cheaper than guessing invariants. Choices make even a short loop's tree huge.
bool BugSearch::follow_shallow_tree() {
  const Deepening& search = inputs_.all_paths();
  const SolverStatistics& statistics = session_.machine.solver().statistics();
  const std::uint64_t most_queries = statistics.z3_queries;
  const std::uint64_t until = session_.effort() + kEffortOfAShallowTree;
  while (!is_settled() && !search.is_done() && search.level() <= kShallowLevels &&
         statistics.z3_queries == most_queries &&
         (search.postponed().empty() || search.postponed().back().state.choices_made == 0)) {
    if (session_.effort() >= until) return true;
    inputs_.follow_any_input();
  }
  return false;
}

void BugSearch::run_concrete_stretch() {
  const Deepening& search = inputs_.all_paths();
  const std::size_t most_terms = session_.machine.terms().size() + kTermsOfAConcreteRun;
  while (!is_settled() && search.is_single_path() &&
         search.postponed()[0].state.steps < kConcreteSteps &&
         session_.machine.terms().size() < most_terms) {
    inputs_.follow_any_input();
  }
}

void BugSearch::try_merging() {
  merged_->begin();
  const SolverStatistics& statistics = session_.machine.solver().statistics();
  const std::uint64_t most_queries = statistics.z3_queries + kZ3QueriesOfMerging;
  const std::uint64_t until =
      session_.effort() +
      std::max(kEffortOfMerging, kMergingPerInstruction * subject_.code->instructions.size());
  while (merged_->has_work() && !is_settled() &&
         merged_->searcher->paths().level() <= kLevelsOfMerging &&
         statistics.z3_queries < most_queries && session_.effort() < until) {
    inputs_.portfolio().advance_out_of_turn(*merged_);
  }
}

void BugSearch::advance(std::uint64_t effort) {
  const std::uint64_t start = session_.effort();
  const std::size_t known_bugs = evidence_.bugs.size();
  while (!is_over() && session_.effort() - start < effort && evidence_.bugs.size() == known_bugs) {
    inputs_.take_turn();
  }
}

void BugSearch::advance_cheaply(std::uint64_t effort) {
  const SolverStatistics& statistics = session_.machine.solver().statistics();
  const std::uint64_t queries = statistics.z3_queries;
  const std::uint64_t until = session_.effort() + effort;
  while (inputs_.has_short_inputs() && !is_settled() && !is_over() &&
         statistics.z3_queries == queries && session_.effort() < until) {
    inputs_.take_turn();
  }
}

void BugSearch::probe_small_inputs() {
  while (evidence_.bugs.empty() && inputs_.probe_up_to(kSmallProbes)) {
  }
}

void BugSearch::look_for_an_endless_run() {
  constexpr std::uint64_t kSteps = 20'000;
  if (evidence_.bugs.empty()) inputs_.fuzz_while_fruitful(kSteps);
}

void BugSearch::try_simplest_inputs() {
  constexpr std::uint64_t kSteps = 2'000;
  if (subject_.code->contract.pre.empty() && is_hard_to_solve(subject_))
    inputs_.fuzz_while_fruitful(kSteps);
}

void BugSearch::fuzz_first() {
  // A precondition keeps random inputs out, and often bounds the paths.
  if (subject_.code->contract.pre.empty()) fuzz_before_a_proof();
}

void BugSearch::fuzz_before_a_proof() {
  if (is_conclusive() || !is_hard_to_solve(subject_) || std::exchange(has_fuzzed_, true)) return;
  constexpr double kLongest = 3600;
  const double seconds = std::min(session_.options.timeout.value_or(kLongest), kLongest);
  // Where steps are slow, as in `asyncio`, they would last until no time is left for a proof.
  constexpr double kLargestShare = 0.4;
  inputs_.fuzz_while_fruitful(static_cast<std::uint64_t>(seconds * kFuzzingPace.opening_per_second),
                              seconds * kLargestShare);
}

void BugSearch::leave_time_to_fuzz(FunctionRef<void()> analyse) {
  if (!inputs_.may_fuzz() || !subject_.code->contract.empty()) return analyse();
  if (!session_.run_with_reserve(kFuzzingPace.reserve, analyse)) inputs_.fuzz_to_the_end();
}

void BugSearch::go_on_after_a_bug(std::uint64_t effort) {
  const std::uint64_t until = session_.effort() + effort;
  while (!is_over() && session_.effort() < until) inputs_.take_turn();
  if (!is_conclusive()) inputs_.fuzz_while_fruitful(UINT64_MAX);
}

}  // namespace everypath
