#include "analysis/check/rough_proof.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <set>
#include <utility>
#include <vector>

#include "analysis/subject/failures/wording.h"

namespace everypath {
namespace {

constexpr std::uint64_t kWorkOfAGlance = 4'000;
constexpr std::uint64_t kWorkOfASketch = 40'000;
constexpr std::uint64_t kWorkToFinish = 160'000;
/// A very long function gets enough to take each of its branches.
constexpr std::uint64_t kWorkPerInstruction = 8;
/// Each path that may fail costs a query.
constexpr std::size_t kMostSuspectPaths = 64;
constexpr std::size_t kMostNamedGaps = 3;

/// Inference is at home among ints and sequences of them, and shows its invariants.
bool is_numeric(const SymbolicType& type, bool is_item = false) {
  if (type.form == SymbolicType::Form::kUnion || type.form == SymbolicType::Form::kTuple) {
    return std::ranges::all_of(
        type.parts, [&](const SymbolicTypeRef& part) { return is_numeric(*part, is_item); });
  }
  if (type.form != SymbolicType::Form::kSequence) return type.form <= SymbolicType::Form::kInt;
  return !is_item && type.kind != Kind::kStr && type.kind != Kind::kBytes &&
         is_numeric(*type.parts[0], true);
}

bool is_allowed_by(const Options& options) {
  return options.infer && options.loops != Options::Loops::kUnroll && !options.max_forks &&
         options.mode != Options::Mode::kConcolic;
}

Abstractions rough_abstractions(const Options& options) {
  return {.calls = options.calls ? Abstractions::Calls::kTrusted : Abstractions::Calls::kRecursive,
          .written_loops = true,
          .detail = Detail::kRough};
}

}  // namespace

class RoughProof::Attempt {
 public:
  Attempt(Session& session, const Subject& subject, Evidence& evidence)
      : session_(session),
        subject_(subject),
        evidence_(evidence),
        harness_(session, subject),
        prover_(rough_abstractions(session.options), signatures_in(session, subject)),
        coverage_(*subject.code->module) {
    harness_.make_symbolic_inputs(std::nullopt, Harness::Making::kOnFirstUse);
    harness_.assume_preconditions();
    harness_.call_and_check();
    search_.emplace(session.machine, harness_.script(), proof_policy(session, harness_, prover_));
    search_->policy().observer = &coverage_;
    search_->add(harness_.start());
  }

  std::optional<ProofAttempt> advance(Stage stage, std::uint64_t most_work) {
    follow_paths(most_work, stage == Stage::kFinish);
    if (is_lost_ || !search_->is_done()) return std::nullopt;
    if (stage > Stage::kSketch) examine_suspects(stage == Stage::kFinish);
    if (is_lost_ || !suspects_.empty() || !gaps_.empty() || !is_called_on_some_input())
      return std::nullopt;
    is_lost_ = true;  // there is nothing more to do
    proof_.paths = paths_;
    proof_.coverage = coverage_;
    proof_.holds = true;
    proof_.has_used_contracts = prover_.has_used_contracts();
    settle_termination(session_, subject_, harness_, prover_, evidence_, proof_);
    return proof_;
  }

  [[nodiscard]] std::string gaps() const {
    if (is_lost_ || !search_->is_done() || !suspects_.empty() || gaps_.empty()) return "";
    std::vector<std::string> places;
    for (const Failure& gap : gaps_) {
      const std::string what = gap.exception.empty()
                                   ? fmt::format("a broken {}", result::name_of(gap.kind))
                                   : gap.exception;
      const bool is_here = gap.where.code->module == subject_.code->module;
      std::string place = fmt::format("{} at line {}{}", what, gap.where.span.line,
                                      is_here ? "" : " of " + gap.where.code->module->path);
      if (std::ranges::count(places, place) == 0) places.push_back(std::move(place));
    }
    if (places.size() > kMostNamedGaps) return "";
    return fmt::format("all is safe but for {}, which an invariant or a contract may rule out",
                       fmt::join(places, " and "));
  }

 private:
  struct Suspect {
    Leaf leaf;
    std::optional<Failure> failure;  // absent if the path is only left open
  };

  void follow_paths(std::uint64_t most_work, bool goes_past_gaps) {
    Machine& machine = session_.machine;
    const std::uint64_t start = machine.work();
    // One path can hold many trial rounds, so it has a limit of its own.
    prover_.limit_work(start + std::max(2 * most_work, kWorkOfASketch));
    while (!is_lost_ && !search_->is_done() && work_ + (machine.work() - start) < most_work &&
           (goes_past_gaps || gaps_.empty()))
      take_in(search_->next());
    work_ += machine.work() - start;
  }

  void take_in(Leaf leaf) {
    if (leaf.ending.is(Ending::Kind::kInfeasible)) return;
    gather_assumptions(session_, subject_, leaf, proof_.assumptions);
    proof_.is_rough = proof_.is_rough || leaf.state.notes.has(Note::Kind::kAbstraction);
    std::optional<Failure> failure = failure_in_proof(session_, subject_, harness_, leaf);
    if (!failure && !is_left_open(leaf)) {
      if (!harness_.was_called(leaf)) return;
      ++paths_;
      if (!called_on_ || !called_on_->model()) called_on_ = leaf.state.path;
      return;
    }
    if (is_left_open(leaf)) failure.reset();
    if (failure && gaps_.contains(*failure)) return;
    // An input that is not all there spoils each path that uses it.
    const bool is_sure =
        leaf.state.path.model() || leaf.state.notes.has(Note::Kind::kUnderApproximation);
    suspects_.push_back({std::move(leaf), std::move(failure)});
    if (is_sure) {
      concede(suspects_.back());
      suspects_.pop_back();
    }
    is_lost_ = is_lost_ || suspects_.size() > kMostSuspectPaths;
  }

  void concede(const Suspect& suspect) {
    if (suspect.failure) gaps_.insert(*suspect.failure);
    is_lost_ = is_lost_ || !suspect.failure;
  }

  void examine_suspects(bool is_thorough) {
    Solver& solver = session_.machine.solver();
    for (; !suspects_.empty() && !is_lost_; suspects_.pop_front()) {
      if (!is_thorough && !gaps_.empty()) return;
      const Suspect& suspect = suspects_.front();
      if (suspect.failure && gaps_.contains(*suspect.failure)) continue;
      const Path& path = suspect.leaf.state.path;
      Satisfiability status = solver.check(path, true, Effort::kQuantifierFree).status;
      if (status == Satisfiability::kUnknown) status = solver.check(path, true).status;
      if (status != Satisfiability::kUnsat) concede(suspect);
    }
  }

  /// A path of this proof may be one that no input takes.
  bool is_called_on_some_input() {
    if (evidence_.meets_precondition) return true;
    if (!called_on_) return false;
    const bool is_restricted = std::ranges::any_of(
        called_on_->facts(), [](const Fact& fact) { return fact.role == Role::kAssumption; });
    const bool has_clauses =
        !with_precondition(subject_.contracts)->pre.empty() || !subject_.kept_invariants.empty();
    return !is_restricted || !has_clauses || called_on_->model() ||
           session_.machine.solver().check(*called_on_, true).status == Satisfiability::kSat;
  }

  Session& session_;
  const Subject& subject_;
  Evidence& evidence_;
  Harness harness_;
  Prover prover_;
  Coverage coverage_;
  std::optional<Search> search_;
  ProofAttempt proof_;
  std::deque<Suspect> suspects_;
  std::set<Failure> gaps_;
  std::optional<Path> called_on_;
  std::uint64_t paths_ = 0;
  std::uint64_t work_ = 0;
  bool is_lost_ = false;
};

RoughProof::RoughProof(Session& session, const Subject& subject, Evidence& evidence)
    : session_(session), subject_(subject), evidence_(evidence) {}

RoughProof::~RoughProof() = default;

bool RoughProof::is_promising() const {
  return std::ranges::all_of(subject_.contracts,
                             [](const WrittenContract& each) { return each->post.empty(); });
}

bool RoughProof::goes_first() const {
  const auto is_plain = [](const Input& input) {
    return !input.is_used || is_numeric(*input.type);
  };
  return is_promising() && !std::ranges::all_of(subject_.inputs, is_plain);
}

std::optional<ProofAttempt> RoughProof::advance(Stage stage) {
  if (!is_allowed_by(session_.options) || detail_of_proofs(subject_) == Detail::kExact ||
      subject_.is_top_level())
    return std::nullopt;
  if (!attempt_) attempt_ = std::make_unique<Attempt>(session_, subject_, evidence_);
  if (stage == Stage::kGlance || !is_promising()) return attempt_->advance(stage, kWorkOfAGlance);
  return attempt_->advance(stage,
                           std::max(stage == Stage::kFinish ? kWorkToFinish : kWorkOfASketch,
                                    kWorkPerInstruction * subject_.code->instructions.size()));
}

std::string RoughProof::gaps() const { return attempt_ ? attempt_->gaps() : ""; }

}  // namespace everypath
