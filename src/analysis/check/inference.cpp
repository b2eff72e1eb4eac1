#include "analysis/check/inference.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "infer/recorder.h"
#include "syntax/source.h"
#include "unparse/witnesses/witness.h"

namespace everypath {
namespace {

/// A loop that ends within so many rounds is unrolled, and any other is abstracted.
constexpr std::uint32_t kRoundsBeforeAbstraction = 4;
/// Some loops of the prelude make a few pieces exactly, and then leave the rest open.
constexpr std::uint32_t kRoundsInThePrelude = 7;
constexpr std::uint64_t kEffortOfARecording = 400'000;
constexpr std::uint64_t kStepsToADeepBug = 300'000;

std::size_t count_of(const Abstractions& abstractions) {
  return abstractions.loops.size() + abstractions.summaries.size();
}

bool must_be_ruled_out(Session& session, const Subject& subject, const Leaf& leaf) {
  return is_left_open(leaf) || failure_of(session, subject, leaf);
}

std::string joined_text(const std::vector<std::string>& conjuncts) {
  if (conjuncts.empty()) return "True";
  return fmt::format("{}", fmt::join(conjuncts, " and "));
}

}  // namespace

Inference::Inference(Session& session, const Subject& subject, Evidence& evidence)
    : session_(session), subject_(subject), evidence_(evidence), harness_(session, subject) {
  harness_.make_symbolic_inputs();
  harness_.assume_preconditions();
  harness_.call_and_check();
  const Options& options = session.options;
  abstractions_.written_loops = true;
  abstractions_.detail = detail_of_proofs(subject);
  abstractions_.calls = options.calls == Options::Calls::kContract ? Abstractions::Calls::kAll
                        : options.calls ? Abstractions::Calls::kTrusted
                                        : Abstractions::Calls::kRecursive;
  is_over_ = options.loops == Options::Loops::kUnroll;
}

/// Follows all paths, and starts again with more abstracted whenever one is cut.
std::optional<HornSystem> Inference::record() {
  const std::uint64_t until = session_.effort() + kEffortOfARecording;
  for (bool is_patient = false;;) {
    Recorder recorder(abstractions_, signatures_in(session_, subject_));
    Policy policy = proof_policy(session_, harness_, recorder);
    policy.bounds.steps = Recorder::kSteps;
    if (!is_patient) {
      policy.bounds.unroll = std::min(policy.bounds.unroll, kRoundsBeforeAbstraction);
      policy.bounds.prelude_unroll = kRoundsInThePrelude;
    }
    Search search(session_.machine, harness_.script(), policy);
    search.add(harness_.start());
    while (!search.is_done() && !recorder.was_cut()) {
      if (session_.effort() > until) return std::nullopt;
      const Leaf leaf = search.next();
      if (must_be_ruled_out(session_, subject_, leaf)) recorder.forbid(session_.machine, leaf);
    }
    if (!recorder.was_cut()) return std::move(recorder).finish();
    const bool has_grown = count_of(recorder.wanted()) > count_of(abstractions_);
    if (!has_grown && std::exchange(is_patient, true)) return std::nullopt;
    abstractions_ = recorder.wanted();
  }
}

/// The stronger the invariants, the likelier it is that the inputs of a counterexample really fail.
void Inference::try_to_reach(const Goal& goal) {
  const std::vector<const SymbolicInput*> unknowns = harness_.unknowns(goal.state);
  const std::optional<Model> model =
      small_model(session_.machine.solver(), solver_->path_to(goal), unknowns);
  if (!model) return;
  const Trial trial(subject_, unknowns, *model);
  std::vector<std::string> literals = trial.literals(subject_);
  if (std::ranges::count(tried_inputs_, literals) > 0) return;
  tried_inputs_.push_back(std::move(literals));
  evidence_.try_input(trial, kStepsToADeepBug);
}

std::optional<ProofAttempt> Inference::check(const std::vector<Lemma>& lemmas) {
  Abstractions completed = abstractions_;
  std::vector<result::Invariant> shown;
  std::vector<std::string> kept;
  bool has_hidden = false;
  for (const auto& [unknown, variables, conjuncts] : lemmas) {
    const ir::Code& code = *unknown.code;
    const ir::Loop* loop = unknown.loop ? &code.loops[*unknown.loop] : nullptr;
    if (loop && !loop->invariants.empty() && conjuncts.empty()) continue;
    std::vector<ir::Clause>& clauses =
        loop ? completed.loops[{&code, *unknown.loop}] : completed.summaries[&code];
    for (const std::string& text : conjuncts)
      clauses.push_back(session_.lower(text, *code.module, variables));
    if (is_history_loop(code)) {
      std::ranges::copy_if(conjuncts, std::back_inserter(kept), [&](const std::string& text) {
        return text.find("self.") != std::string::npos && std::ranges::count(kept, text) == 0;
      });
    } else if (!code.module->is_project() || (loop && is_comprehension(code, *loop))) {
      has_hidden = true;
    } else {
      const result::Place place =
          session_.workspace.place_of({&code, loop ? loop->span : code.span});
      shown.push_back({place.file, place.span.line, joined_text(conjuncts), !loop});
    }
  }
  ProofAttempt proof = attempt_proof(session_, subject_, completed, evidence_);
  if (!proof.holds) return std::nullopt;
  std::ranges::stable_sort(shown, {}, &result::Invariant::line);
  proof.inferred = std::move(shown);
  proof.has_hidden_invariants = has_hidden;
  if (!kept.empty()) proof.class_invariant = joined_text(kept);
  return proof;
}

std::optional<ProofAttempt> Inference::advance() {
  if (!solver_) {
    std::optional<HornSystem> system = record();
    is_over_ = !system || system->predicates.empty();
    if (is_over_) return std::nullopt;
    solver_.emplace(session_.machine.solver(), *std::move(system));
  }
  if (solver_->is_within_a_tier() || solver_->open_goal()) is_over_ = !solver_->strengthen();
  if (solver_->is_within_a_tier()) return std::nullopt;
  if (const Goal* goal = solver_->open_goal()) {
    if (!is_over_) try_to_reach(*goal);
    return std::nullopt;
  }
  is_over_ = true;
  try {
    return check(solver_->lemmas());
  } catch (const syntax::SyntaxError&) {
    return std::nullopt;  // `setattr` can give an attribute a name that no clause can spell
  }
}

}  // namespace everypath
