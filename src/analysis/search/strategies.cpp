#include "analysis/search/strategies.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "term/inspect.h"
#include "unparse/witnesses/sampling.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

/// What it costs to set a concrete run up.
constexpr std::uint64_t kOverheadOfAProbe = 100;
constexpr std::uint64_t kCostOfAValue = 8;
/// Once the paths have run out, so many concrete runs try to settle what they left open.
constexpr unsigned kLastProbes = 200;
constexpr unsigned kSizeOfLargestProbe = 10;

bool has_lengths(const Input& input) {
  return input.type->contains(SymbolicType::Form::kSequence) ||
         input.type->contains(SymbolicType::Form::kTable);
}

/// Whether a fact of `path` passes a test that those of `seen` have failed. It becomes `seen`.
bool has_new_fact(const Path& path, Path& seen, bool (*test)(const Bool&)) {
  const std::size_t shared = path.shared_size(std::exchange(seen, path));
  for (const Path::Link* link = path.last(); link && link->size > shared;
       link = link->previous.get()) {
    if (test(link->fact.condition)) return true;
  }
  return false;
}

bool is_quantified(const Bool& fact) {
  return (features_of(fact) & (kHasQuantifier | kHasSumOver)) != 0;
}

bool speaks_of_a_length(const Bool& fact) {
  return std::ranges::any_of(symbols_in(fact), [](const Symbol& symbol) {
    const auto* origin = dynamic_cast<const SymbolOrigin*>(symbol.spec().origin.get());
    return origin && (origin->facet == SymbolicInput::Facet::kLength || symbol.spec().arity > 0);
  });
}

}  // namespace

void LengthWatch::see(const State& state) {
  // Looking costs more than a cheap path does.
  if (!has_seen_one_ && (paths_ < kPathsOfAGlance || paths_ % kPathsOfAGlance == 0))
    has_seen_one_ = has_new_fact(state.path, seen_, speaks_of_a_length);
  ++paths_;
}

void AllInputs::advance() {
  const std::optional<Leaf> leaf = searcher.paths().next();
  const State& state = (leaf ? *leaf : searcher.paths().postponed().back()).state;
  has_met_quantifier = has_met_quantifier || has_new_fact(state.path, seen_, is_quantified);
  lengths.see(state);
  if (!leaf) return;
  has_solver_given_up = has_solver_given_up || state.notes.has(Note::Kind::kUndecidedBranch);
  searcher.problem().examine(*leaf, true);
}

ShortInputs::ShortInputs(const SearchSetting& setting, const AllInputs& all)
    : setting_(setting), all_(all) {
  if (setting.session.options.mode != Options::Mode::kConcolic &&
      std::ranges::any_of(setting.subject.inputs, has_lengths))
    begin(0);
}

void ShortInputs::begin(std::size_t stage) {
  stage_ = stage;
  searcher_.emplace(setting_.session, setting_.subject,
                    setting_.make_problem(setting_.weights.short_lengths[stage]),
                    setting_.weights.order);
}

bool ShortInputs::has_work() const {
  const Weights& weights = setting_.weights;
  // Text from the outside world has a length too, which shows only once a path has read some.
  if (!searcher_) {
    return all_.has_met_quantifier && all_.has_work() &&
           setting_.session.options.mode != Options::Mode::kConcolic;
  }
  if (lengths_.has_looked_in_vain() && !all_.lengths.has_seen_one()) return false;
  const bool lengthens = !weights.lengthens_only_for_quantifiers || all_.has_met_quantifier;
  return !searcher_->paths().is_done() || (lengthens && stage_ + 1 < weights.short_lengths.size());
}

void ShortInputs::advance() {
  if (!searcher_) begin(0);
  if (searcher_->paths().is_done()) begin(stage_ + 1);
  const std::optional<Leaf> leaf = searcher_->paths().next();
  lengths_.see((leaf ? *leaf : searcher_->paths().postponed().back()).state);
  if (leaf) searcher_->problem().examine(*leaf, false);
}

bool Probes::has_work() const {
  // A concrete run would go past a bound that the user has set.
  const Options& options = setting_.session.options;
  if (options.unroll || options.max_forks || setting_.subject.inputs.empty()) return false;
  return all_.has_work() || count_ < kLastProbes;
}

void Probes::advance() {
  Session& session = setting_.session;
  session.machine.add_work(kOverheadOfAProbe);
  if (count_++ % 2 != 0 || !setting_.weights.pins_operands || !all_.has_solver_given_up)
    return probe();
  // Once the linear conditions around one first input run out, another is drawn.
  if (!pinned_ || pinned_->paths().is_done()) {
    pinned_.emplace(session, setting_.subject, setting_.make_problem({}), setting_.weights.order,
                    session.options.seed + count_);
  }
  pinned_->follow_some_input();
}

void Probes::probe() {
  const Weights& weights = setting_.weights;
  SearchProblem& problem = all_.searcher.problem();
  const std::vector<Leaf>& postponed = all_.searcher.paths().postponed();
  if (count_ % weights.probes_per_cut_path != 0 || postponed.empty()) {
    const unsigned size = (count_ + weights.probes_per_size - 2) / weights.probes_per_size;
    const Model input = random_model(problem.roots(), random_, std::min(size, kSizeOfLargestProbe));
    Machine& machine = setting_.session.machine;
    machine.add_work(kCostOfAValue * input.assignments().size());
    problem.try_input(problem.roots(), input);
    return;
  }
  const State& cut = postponed[random_() % postponed.size()].state;
  const std::vector<const SymbolicInput*> unknowns = problem.unknowns(cut);
  if (const auto input = small_model(setting_.session.machine.solver(), cut.path, unknowns))
    problem.try_input(unknowns, *input);
}

}  // namespace everypath
