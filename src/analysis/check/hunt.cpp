#include "analysis/check/hunt.h"

#include <algorithm>
#include <array>

#include "analysis/drivers/proof_attempt.h"

namespace everypath {
namespace {

/// Short inputs go first by so much, since their queries are cheap and their findings small.
constexpr std::uint64_t kHeadStart = 10'000;
constexpr std::array<std::int64_t, 4> kDoublingLengths{2, 4, 8, 16};
constexpr Pace kPaceOfAHunt{.order = Deepening::Order::kNovelFirst,
                            .short_lengths = kDoublingLengths,
                            .lengthens_only_for_quantifiers = true,
                            .lead_of_short_inputs = kHeadStart,
                            .first_probe_at = kHeadStart + 4'000,
                            .parts_for_probes = 8,
                            .lead_of_probes_on_floats = 0,
                            .probes_per_cut_path = 3,
                            .probes_per_size = 4,
                            .pins_operands = true};
constexpr std::uint64_t kStepsOfAProbe = 30'000;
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
/// Merged paths ask harder questions than their effort shows.
constexpr std::uint64_t kShareOfMerging = 3;
// What merging may use before a proof is tried.
constexpr std::uint64_t kEffortOfMerging = 40'000;
constexpr std::uint64_t kZ3QueriesOfMerging = 4;
constexpr unsigned kLevelsOfMerging = 3;

}  // namespace

class Hunt::HuntCourse final : public Course {
 public:
  HuntCourse(Hunt& owner, std::optional<std::int64_t> longest)
      : owner_(owner), harness_(owner.session_, owner.subject_) {
    harness_.make_symbolic_inputs(longest, Harness::Making::kOnFirstUse);
    harness_.assume_preconditions();
    harness_.call_and_check();
  }

  [[nodiscard]] const Harness& harness() const { return harness_; }
  [[nodiscard]] const Script& script() const override { return harness_.script(); }
  [[nodiscard]] const std::vector<const Origin*>& roots() const override {
    return harness_.roots();
  }
  [[nodiscard]] State start() const override { return harness_.start(); }
  [[nodiscard]] Policy policy() override {
    return {.observer = &owner_.evidence_.coverage, .verifier = &owner_.checker_};
  }
  [[nodiscard]] std::vector<const Origin*> unknowns(const State& state) const override {
    return harness_.unknowns(state);
  }
  void examine(const Leaf& leaf, bool is_of_all_inputs) override {
    const std::optional<Doubt> doubt = owner_.evidence_.examine(harness_, leaf);
    if (doubt && is_of_all_inputs) add_doubt(owner_.doubts_, *doubt);
  }
  void try_input(const std::vector<const Origin*>& unknowns, const Model& input) override {
    owner_.evidence_.try_input({owner_.subject_, unknowns, input}, kStepsOfAProbe);
  }

 private:
  Hunt& owner_;
  Harness harness_;
};

struct Hunt::Merging {
  explicit Merging(Hunt& owner)
      : course(owner, std::nullopt),
        lane(owner.session_, owner.subject_, course, Deepening::Order::kMerging) {}

  HuntCourse course;
  Lane lane;
  std::uint64_t leaves = 0;
  std::uint64_t spent = 0;
};

Hunt::Hunt(Session& session, const Subject& subject, Evidence& evidence)
    : session_(session),
      subject_(subject),
      evidence_(evidence),
      checker_({}, signatures_in(session, subject)),
      canvass_(
          session, subject,
          [this](std::optional<std::int64_t> longest) {
            return std::make_unique<HuntCourse>(*this, longest);
          },
          kPaceOfAHunt) {}

Hunt::~Hunt() = default;

bool Hunt::is_conclusive() const {
  return (canvass_.all_paths().is_done() && doubts_.empty()) ||
         (merging_ && merging_->lane.search().is_done());
}

bool Hunt::is_over() const { return is_conclusive() || canvass_.is_over(); }

void Hunt::open(std::uint64_t effort) {
  if (!canvass_.has_short_inputs()) {
    canvass_.follow_any_input();
    run_concrete_stretch();
  }
  // Deeper rounds can be dear for the solver, and a proof may make them needless.
  const std::uint64_t start = session_.effort();
  while (!is_settled() && !is_over() && canvass_.all_paths().level() < kOpeningLevels &&
         session_.effort() - start < effort)
    take_turn();
  if (is_settled()) return;
  const SolverStatistics& statistics = session_.machine.solver().statistics();
  const std::uint64_t until = session_.effort() + kEffortWithoutZ3;
  while (!is_settled() && !is_over() && statistics.z3_queries == 0 && session_.effort() < until) {
    take_turn();
  }
  // Merging counts rounds and forks in its own way, so it cannot keep to the user's bounds.
  const Options& options = session_.options;
  if (!is_settled() && options.merge && options.mode != Options::Mode::kConcolic &&
      !options.unroll && !options.max_forks && !canvass_.all_paths().is_single_path()) {
    try_merging();
  }
}

/// An endless loop soon outgrows the bounds. A tree that has not is likely to end, and following
/// it is then cheaper than guessing invariants. Choices make even a short loop's tree huge.
bool Hunt::follow_shallow_tree() {
  const Deepening& search = canvass_.all_paths();
  const SolverStatistics& statistics = session_.machine.solver().statistics();
  const std::uint64_t most_queries = statistics.z3_queries;
  const std::uint64_t until = session_.effort() + kEffortOfAShallowTree;
  while (!is_settled() && !search.is_done() && search.level() <= kShallowLevels &&
         statistics.z3_queries == most_queries &&
         (search.postponed().empty() || search.postponed().back().state.choices_made == 0)) {
    if (session_.effort() >= until) return true;
    canvass_.follow_any_input();
  }
  return false;
}

void Hunt::run_concrete_stretch() {
  const Deepening& search = canvass_.all_paths();
  const std::size_t most_terms = session_.machine.terms().size() + kTermsOfAConcreteRun;
  while (!is_settled() && search.is_single_path() &&
         search.postponed()[0].state.steps < kConcreteSteps &&
         session_.machine.terms().size() < most_terms) {
    canvass_.follow_any_input();
  }
}

void Hunt::try_merging() {
  merging_ = std::make_unique<Merging>(*this);
  const SolverStatistics& statistics = session_.machine.solver().statistics();
  const std::uint64_t most_queries = statistics.z3_queries + kZ3QueriesOfMerging;
  const std::uint64_t until = session_.effort() + kEffortOfMerging;
  while (merging_ && !is_settled() && merging_->lane.search().level() <= kLevelsOfMerging &&
         statistics.z3_queries < most_queries && session_.effort() < until) {
    follow_merged_paths();
  }
}

void Hunt::advance(std::uint64_t effort) {
  const std::uint64_t start = session_.effort();
  const std::size_t known_bugs = evidence_.bugs.size();
  while (!is_over() && session_.effort() - start < effort && evidence_.bugs.size() == known_bugs) {
    take_turn();
  }
}

void Hunt::advance_cheaply(std::uint64_t effort) {
  const SolverStatistics& statistics = session_.machine.solver().statistics();
  const std::uint64_t queries = statistics.z3_queries;
  const std::uint64_t until = session_.effort() + effort;
  while (canvass_.has_short_inputs() && !is_settled() && !is_over() &&
         statistics.z3_queries == queries && session_.effort() < until) {
    take_turn();
  }
}

void Hunt::probe_small_inputs() {
  while (evidence_.bugs.empty() && canvass_.probe_up_to(kSmallProbes)) {
  }
}

void Hunt::take_turn() {
  if (!merging_ || kHeadStart + kShareOfMerging * merging_->spent >= canvass_.next_due())
    return canvass_.take_turn();
  const std::uint64_t start = session_.effort();
  follow_merged_paths();
  if (merging_) merging_->spent += session_.effort() - start;
}

/// A merged value can be beyond a model that each of its parts is within, so what this lane cannot
/// settle is left to the others, and not reported.
void Hunt::follow_merged_paths() {
  Deepening& search = merging_->lane.search();
  const std::optional<Leaf> leaf = search.next();
  const bool is_useless =
      ++merging_->leaves > kLeavesWithoutAMerge + kLeavesPerMerge * search.merges() ||
      (leaf && (leaf->ending.is(Ending::Kind::kUnsupported) ||
                leaf->state.notes.has(Note::Kind::kUndecidedBranch) ||
                evidence_.examine(merging_->course.harness(), *leaf)));
  if (is_useless) merging_.reset();
}

}  // namespace everypath
