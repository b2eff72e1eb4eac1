// `check`: the schedule of searches and proofs, and the verdict that they add up to.

#include <algorithm>

#include "analysis/check/blind_proof.h"
#include "analysis/check/bug_search.h"
#include "analysis/check/exhaustion.h"
#include "analysis/check/inference.h"
#include "analysis/check/rough_proof.h"
#include "analysis/check/suggestion.h"
#include "analysis/commands.h"
#include "analysis/drivers/proof_attempt.h"
#include "analysis/inputs/annotations.h"
#include "analysis/saved/saved_inputs.h"
#include "analysis/snapshots/late_imports.h"
#include "analysis/subject/assumptions.h"
#include "analysis/subject/failures/wording.h"
#include "support/plural.h"

namespace everypath {
namespace {

using result::Reason;
using result::Verdict;

/// What is spent on easy bugs, and on proofs by exhaustion, before anything is abstracted.
constexpr std::uint64_t kEffortBeforeAProof = 2'000;
constexpr std::uint64_t kEffortBeforeExhaustion = 20'000;
/// Inference is finite, and the search has all the time after it.
constexpr std::uint64_t kInferencePerSearch = 8;
/// Later turns of inference over sequences can take seconds, so the search gets a long one first.
constexpr unsigned kQuickTurnsOfInference = 2;
constexpr std::uint64_t kEffortBeforeSlowInference = 400'000;
/// A larger unit of exhaustion belongs to a tree that there is no hope of finishing.
constexpr std::uint64_t kWorkOfAUnit = 200'000;
constexpr std::uint64_t kWorkOfAUnitBeforeSlowInference = 30'000;
/// What is spent on further bugs after the first.
constexpr std::uint64_t kEffortAfterABug = 20'000;

/// Whether there is a loop invariant in `code`, or a contract that can stand for a callee.
bool has_abstractions(const ir::Code& code, const ir::Code& subject) {
  return (&code != &subject && !code.contract.post.empty()) ||
         std::ranges::any_of(code.loops,
                             [](const ir::Loop& loop) {
                               return !loop.invariants.empty() || !loop.measures.empty();
                             }) ||
         std::ranges::any_of(code.children,
                             [&](const auto& child) { return has_abstractions(*child, subject); });
}

/// It is complete for a function that has nothing to check.
result::Check blank_report(const Target& target, const ir::Code& code) {
  result::Check report{.subject = describe(target, code), .coverable_lines = statement_lines(code)};
  if (code.is_summary) report.explanation = "its body is `...`, so its contract is trusted";
  return report;
}

/// Only a run that fails says anything about the other outcomes of the import.
void doubt_usual_import(const Session& session, result::Check& report) {
  const bool is_without_fault =
      report.verdict == Verdict::kProved || report.verdict == Verdict::kUnknown;
  if (!is_without_fault) return;
  report.verdict = Verdict::kUnknown;
  if (std::ranges::count(report.reasons, Reason::kApproximate) == 0)
    report.reasons.push_back(Reason::kApproximate);
  report.explanation = "no bug after one outcome of its import; " + session.cause_of_usual_import;
  report.assumptions.clear();
  report.invariants.clear();
  report.rests_on_guess = false;
}

class Check {
 public:
  Check(Session& session, const Target& target, const Subject& subject, result::Check& report)
      : session_(session),
        target_(target),
        subject_(subject),
        report_(report),
        evidence_(session, subject),
        search_(session, subject, evidence_),
        rough_(session, subject, evidence_) {}

  void run() {
    evidence_.on_obstacle = [this](const NotModelled& obstacle) {
      if (evidence_.bugs.empty())
        start_over_if_usual_import_helps(session_, at(obstacle.where, obstacle.what));
    };
    try {
      search_.leave_time_to_fuzz([this] { search(); });
      suggest_preconditions(session_, subject_, evidence_.bugs);
    } catch (const LimitReached& reached) {
      limit_ = reached.limit();
    }
    if (limit_ == Limit::kTime) try_saved_inputs(session_, subject_, evidence_);
    if (reserve_ && !is_proved()) proof_ = std::move(reserve_);
    session_.grant_grace();
    conclude();
  }

 private:
  void search() {
    proof_ = prove_blindly(session_, subject_);
    if (proof_) return;
    if (rough_.goes_first()) {
      search_.try_simplest_inputs();
      try_rough_proof(RoughProof::Stage::kSketch);
    } else if (rough_.is_promising()) {
      reserve_ = rough_.advance(RoughProof::Stage::kGlance);
    }
    if (!is_proved()) {
      search_.fuzz_first();
      if (rough_.goes_first()) try_rough_proof(RoughProof::Stage::kSolve);
    }
    if (!is_proved()) {
      search_.open(kEffortBeforeAProof);
      search_.fuzz_before_a_proof();
    }
    if (evidence_.bugs.empty() && !is_proved()) try_proofs();
    try_rough_proof(RoughProof::Stage::kFinish);
    if (proof_ && proof_->holds && proof_->has_used_contracts) search_.probe_small_inputs();
    if (proof_ && proof_->may_be_stuck) search_.look_for_an_endless_run();
    if (is_proved() && evidence_.bugs.empty()) return;
    while (!search_.is_over() && evidence_.bugs.empty()) search_.advance(UINT64_MAX);
    search_.go_on_after_a_bug(kEffortAfterABug);
  }

  void try_rough_proof(RoughProof::Stage stage) {
    if (!evidence_.bugs.empty() || evidence_.unsupported || is_proved()) return;
    if (!reserve_) reserve_ = rough_.advance(stage);
    if (reserve_) proof_ = std::exchange(reserve_, std::nullopt);
  }

  void try_proofs() {
    // With nothing written, a proof without inference would only unroll what that abstracts.
    const bool infers_first = session_.options.infer && search_.last_cut() &&
                              !has_abstractions(subject_.code->module->top_level, *subject_.code);
    if (infers_first) {
      const bool looks_finite = search_.follow_shallow_tree() && !session_.options.max_forks;
      try_inference(looks_finite);
    }
    if (!is_proved() && evidence_.bugs.empty()) {
      try_written_proofs();
      if (proof_->has_many_plain_paths && evidence_.bugs.empty()) {
        // Exhaustion takes the paths in a fixed order, so the search first finds what is easy.
        search_.advance(kEffortBeforeExhaustion);
        try_exhaustion(kWorkOfAUnit);
      }
    }
    if (!is_proved() && session_.options.infer && !infers_first) try_inference(false);
  }

  /// Contracts say less than the code that they stand for, so the second try inlines what it can.
  void try_written_proofs() {
    const Options& options = session_.options;
    Abstractions abstractions{.calls = Abstractions::Calls::kAll,
                              .subject = subject_.code,
                              .written_loops = options.loops != Options::Loops::kUnroll,
                              .detail = detail_of_proofs(subject_)};
    if (options.calls && options.calls != Options::Calls::kContract)
      abstractions.calls = Abstractions::Calls::kTrusted;
    proof_ = attempt_proof(session_, subject_, abstractions, evidence_);
    if (proof_->holds || !proof_->has_used_contracts || options.calls || !evidence_.bugs.empty())
      return;
    abstractions.calls = Abstractions::Calls::kRecursive;
    ProofAttempt inlined = attempt_proof(session_, subject_, abstractions, evidence_);
    if (inlined.holds || !proof_->broken) proof_ = std::move(inlined);
  }

  void try_exhaustion(std::uint64_t work_of_a_unit) {
    if (!evidence_.bugs.empty() || search_.is_conclusive()) return;
    ProofAttempt exhausted = exhaust(session_, target_, evidence_, work_of_a_unit);
    if (exhausted.holds) proof_ = std::move(exhausted);
  }

  /// Takes turns with the search, so that neither holds up what the other finds easy.
  void try_inference(bool looks_finite) {
    Inference inference(session_, subject_, evidence_);
    unsigned turns = 0;
    while (!inference.is_over() && evidence_.bugs.empty() && !evidence_.unsupported &&
           !is_proved()) {
      const std::uint64_t start = session_.effort();
      if (std::optional<ProofAttempt> proof = inference.advance()) {
        proof_ = std::move(proof);
      } else if (evidence_.bugs.empty()) {
        search_.let_fuzzer_catch_up();
        search_.advance((session_.effort() - start) / kInferencePerSearch);
        if (++turns != kQuickTurnsOfInference) continue;
        if (looks_finite && !reserve_) try_exhaustion(kWorkOfAUnitBeforeSlowInference);
        try_rough_proof(RoughProof::Stage::kSolve);
        if (!is_proved()) search_.advance_cheaply(kEffortBeforeSlowInference);
      }
    }
  }

  [[nodiscard]] bool is_proved() const {
    return (proof_ && proof_->holds) || (!limit_ && search_.is_conclusive());
  }

  [[nodiscard]] std::string at(const Location& where, std::string_view text) const {
    if (!where.code) return std::string(text);
    return with_line(text, where, *subject_.code->module);
  }

  void conclude() {
    if (proof_ && proof_->coverage && evidence_.bugs.empty()) {
      evidence_.paths = proof_->paths;
      evidence_.coverage = *proof_->coverage;
      evidence_.meets_precondition = true;
    }
    report_.stats.paths = evidence_.paths;
    report_.stats.runs = search_.fuzzing_runs();
    report_.stats.is_growing = search_.is_growing();
    report_.stats.has_timed_out = limit_ == Limit::kTime;
    report_.assumptions = subject_.assumptions;
    report_.overrides_library = subject_.overrides_library;
    std::ranges::copy_if(report_.coverable_lines, std::back_inserter(report_.covered_lines),
                         [&](std::uint32_t line) { return evidence_.coverage.covers(line); });
    if (!evidence_.bugs.empty()) {
      report_bugs();
    } else if (proof_ && proof_->broken && (evidence_.unsupported || !is_proved())) {
      report_.verdict = Verdict::kUnproved;
      report_.findings = {*proof_->broken};
    } else if (const std::optional<NotModelled>& obstacle =
                   evidence_.unsupported || evidence_.meets_precondition
                       ? evidence_.unsupported
                       : evidence_.obstacle_to_inputs) {
      report_.verdict = Verdict::kUnsupported;
      report_.explanation = at(obstacle->where, obstacle->what);
    } else if (!is_proved()) {
      report_doubts();
    } else if (!evidence_.meets_precondition) {
      report_vacuity();
    } else {
      report_proof();
    }
  }

  void report_bugs() {
    report_.verdict = Verdict::kBug;
    for (Bug& bug : evidence_.bugs) report_.findings.push_back(std::move(bug.finding));
    std::ranges::sort(report_.findings, {},
                      [](const result::Finding& each) { return each.place.span; });
  }

  void report_doubts() {
    report_.verdict = Verdict::kUnknown;
    std::string why;
    if (limit_) report_.reasons.push_back(reason_for(*limit_));
    for (const Doubt& doubt : search_.doubts()) {
      report_.reasons.push_back(doubt.reason);
      if (why.empty()) why = at(doubt.where, doubt.text);
    }
    if (why.empty()) {
      const Ending* cut = limit_ == Limit::kTime ? search_.last_cut() : nullptr;
      why = cut ? at(cut->where,
                     fmt::format("cut {}; an invariant or a contract may prove it", cut->message))
                : fmt::format("stopped {}", words_for(*limit_));
    }
    if (std::string gaps = rough_.gaps(); !gaps.empty() && search_.doubts().empty())
      why = std::move(gaps);
    report_.explanation = fmt::format("no bug in {}; {}", counted(evidence_.paths, "path"), why);
  }

  void report_vacuity() {
    report_.verdict = Verdict::kUnknown;
    report_.reasons = {Reason::kVacuous};
    const std::vector<ir::Clause>& pre = subject_.code->contract.pre;
    const auto is_restricted = [](const Input& input) { return !input.invariants.empty(); };
    const auto is_made = [](const Input& input) {
      return input.type->contains(SymbolicType::Form::kBuilt);
    };
    if (!subject_.is_top_level() && with_precondition(subject_.contracts)->pre.empty() &&
        std::ranges::none_of(subject_.inputs, is_restricted) &&
        std::ranges::any_of(subject_.inputs, is_made)) {
      report_.explanation = "no input was made, since a constructor refuses all that was tried";
      return;
    }
    report_.explanation = "no input meets the precondition";
    const Location where = pre.empty() ? subject_.location() : Location{subject_.code, pre[0].span};
    report_.warnings.push_back(
        {session_.workspace.place_of(where),
         fmt::format("no input meets the precondition of {}", subject_.name)});
  }

  /// The first statement of the subject that no path has reached, or null.
  [[nodiscard]] const ir::Statement* unreached_statement() const {
    const std::vector<ir::Statement>& statements = subject_.code->statements;
    const auto found = std::ranges::find_if(statements, [&](const ir::Statement& each) {
      return !evidence_.coverage.covers(each.span.line) &&
             std::ranges::binary_search(report_.coverable_lines, each.span.line);
    });
    return found == statements.end() ? nullptr : &*found;
  }

  void report_proof() {
    const std::set<std::string>& used =
        proof_ && proof_->holds ? proof_->assumptions : evidence_.assumptions;
    const std::string guessed = guesses_among(used);
    const bool has_open_types = !guessed.empty() || used.contains(std::string(kWellBehaved));
    if (const ir::Statement* unreached = has_open_types ? unreached_statement() : nullptr) {
      report_.verdict = Verdict::kUnknown;
      report_.reasons = {Reason::kApproximate};
      report_.explanation = fmt::format("no bug in {}; {}", counted(evidence_.paths, "path"),
                                        at({subject_.code, unreached->span},
                                           "none of the types that were tried gets here; annotate "
                                           "them, or pass --input NAME:TYPE"));
      return;
    }
    report_.verdict = Verdict::kProved;
    report_.rests_on_guess = !guessed.empty();
    report_.explanation = guessed.empty() ? "for all inputs" : "for " + guessed;
    if (proof_ && proof_->holds) {
      report_.invariants = proof_->inferred;
      if (!proof_->class_invariant.empty())
        report_.explanation += fmt::format(", as every call keeps `{}`", proof_->class_invariant);
      if (proof_->is_rough) report_.explanation += ", from the types and bounds of its values";
      if (proof_->has_hidden_invariants)
        report_.explanation += ", with invariants inferred inside comprehensions or built-ins";
    }
    std::vector<std::string>& assumptions = report_.assumptions;
    assumptions.insert(assumptions.end(), used.begin(), used.end());
    std::ranges::move(standing_assumptions(subject_), std::back_inserter(assumptions));
  }

  Session& session_;
  const Target& target_;
  const Subject& subject_;
  result::Check& report_;
  Evidence evidence_;
  BugSearch search_;
  RoughProof rough_;
  std::optional<ProofAttempt> proof_;
  /// A rough proof that holds, while a proof that shows its invariants is looked for.
  std::optional<ProofAttempt> reserve_;
  std::optional<Limit> limit_;
};

}  // namespace

result::Check check(const Workspace& workspace, const Target& target, const Options& options) {
  const ir::Code& code = code_of(workspace, target);
  result::Check report = blank_report(target, code);
  if (code.is_summary) return report;
  const result::Check blank = report;
  in_session(workspace, options, [&](Session& session) {
    report = blank;
    std::string_view stage = "the import of its module";
    try {
      Subject subject = load_subject(session, target);
      stage = "the making of its inputs";
      if (subject.code != &code) report = blank_report(target, *subject.code);
      if (subject.code->is_summary) return;
      declare_inputs(session, subject, kAllCircumstances);
      Check(session, target, subject, report).run();
    } catch (const NotModelled& refusal) {
      report.verdict = Verdict::kUnsupported;
      report.explanation = with_line(refusal.what, refusal.where, *code.module);
      start_over_if_usual_import_helps(session, report.explanation);
      if (const std::string& cause = session.cause_of_usual_import; !cause.empty()) {
        report.explanation =
            cause.ends_with(refusal.what)
                ? cause
                : fmt::format("{}; after one outcome of that, {}", cause, refusal.what);
      }
    } catch (const LimitReached& reached) {
      report.verdict = Verdict::kUnknown;
      report.reasons = {reason_for(reached.limit())};
      report.explanation = fmt::format("{} was stopped {}", stage, words_for(reached.limit()));
    }
    if (!session.cause_of_usual_import.empty()) doubt_usual_import(session, report);
    const result::Stats spent = session.stats(report.stats.paths);
    report.stats.solver_calls = spent.solver_calls;
    report.stats.seconds = spent.seconds;
    report.stats.strategies = spent.strategies;
  });
  return report;
}

}  // namespace everypath
