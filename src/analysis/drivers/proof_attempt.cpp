#include "analysis/drivers/proof_attempt.h"

#include <algorithm>

#include "analysis/drivers/counterexample.h"
#include "analysis/inputs/annotations.h"
#include "model/abstraction/copies.h"

namespace everypath {
namespace {

/// A proof is meant to be small. One that is not has met a loop that needs an invariant.
constexpr std::uint32_t kUnrollInAProof = 16;
constexpr std::uint64_t kStepsInAProof = 20'000;
constexpr std::uint64_t kEffortOfAProof = 300'000;
/// Past this, paths that need no abstraction are worth sharing out among workers.
constexpr std::uint64_t kWorkOnPlainPaths = 80'000;
constexpr std::uint64_t kStepsOfAReplay = 20'000;
constexpr std::uint64_t kStepsToACycle = 2'000;
constexpr std::size_t kMostSuspectTurns = 4;

/// The proof has supposed the clause, or is going to.
bool breaks_abstraction(const Leaf& leaf) {
  return leaf.ending.is(Ending::Kind::kViolation) &&
         leaf.ending.broken != Obligation::kPrecondition;
}

class Attempt {
 public:
  Attempt(Session& session, const Subject& subject, Evidence& evidence)
      : session_(session), subject_(subject), evidence_(evidence), harness_(session, subject) {
    harness_.make_symbolic_inputs();
    harness_.assume_preconditions();
    harness_.call_and_check();
  }

  ProofAttempt run(const Abstractions& abstractions) {
    Prover prover(abstractions, signatures_in(session_, subject_));
    Search search(session_.machine, harness_.script(), proof_policy(session_, harness_, prover));
    search.policy().observer = &evidence_.coverage;
    search.add(harness_.start());
    const std::uint64_t until = session_.effort() + kEffortOfAProof;
    const std::uint64_t plain_until = session_.machine.work() + kWorkOnPlainPaths;
    bool was_called = false;
    bool is_plain =
        abstractions.loops.empty() && abstractions.summaries.empty() && !session_.options.max_forks;
    std::uint64_t paths = 0;
    while (!search.is_done()) {
      const Leaf leaf = search.next();
      was_called = was_called || harness_.was_called(leaf);
      result_.has_used_contracts = prover.has_used_contracts();
      if (!closes(leaf) || session_.effort() > until) return result_;
      if (harness_.was_called(leaf) && !leaf.ending.is(Ending::Kind::kInfeasible)) ++paths;
      is_plain = is_plain && !is_approximate_ && !leaf.state.notes.has(Note::Kind::kAbstraction);
      if (is_plain && session_.machine.work() > plain_until) {
        result_.has_many_plain_paths = true;
        return result_;
      }
    }
    // Whether the precondition can be met at all is for the search to say, which has inputs.
    result_.holds =
        was_called && !is_approximate_ && (evidence_.meets_precondition || is_satisfiable_);
    evidence_.meets_precondition = evidence_.meets_precondition || result_.holds;
    if (result_.holds) {
      evidence_.paths = paths;
      settle_termination(session_, subject_, harness_, prover, evidence_, result_);
    }
    return result_;
  }

 private:
  bool closes(const Leaf& leaf) {
    const Ending& ending = leaf.ending;
    gather_assumptions(session_, subject_, leaf, result_.assumptions);
    if (!evidence_.meets_precondition && !is_satisfiable_ && harness_.was_called(leaf)) {
      is_satisfiable_ =
          session_.machine.solver().check(leaf.state.path, true).status != Satisfiability::kUnsat;
    }
    const std::optional<Failure> failure = failure_in_proof(session_, subject_, harness_, leaf);
    if (!failure && !is_left_open(leaf)) return true;
    if (is_ruled_out(session_.machine, leaf)) return true;
    if (failure) examine_failure(leaf, *failure, leaf.state.notes.all());
    // Past a mere approximation the other paths may still have something to explain.
    is_approximate_ = true;
    return !failure && !ending.is(Ending::Kind::kCut) && !ending.is(Ending::Kind::kUnsupported);
  }

  void examine_failure(const Leaf& leaf, const Failure& failure, const std::vector<Note>& notes) {
    const auto written = std::find_if(notes.rbegin(), notes.rend(),
                                      [](const Note& note) { return note.is_written; });
    const std::optional<Model> model = counter_model(session_, harness_, leaf.state);
    if (!model) return;
    evidence_.try_input({subject_, harness_.unknowns(leaf.state), *model}, kStepsOfAReplay);
    if (written != notes.rend())
      result_.broken = explain(session_, subject_, failure, leaf, *model, *written);
  }

  Session& session_;
  const Subject& subject_;
  Evidence& evidence_;
  Harness harness_;
  ProofAttempt result_;
  bool is_satisfiable_ = false;
  bool is_approximate_ = false;
};

}  // namespace

ProofAttempt attempt_proof(Session& session, const Subject& subject,
                           const Abstractions& abstractions, Evidence& evidence) {
  return Attempt(session, subject, evidence).run(abstractions);
}

void settle_termination(Session& session, const Subject& subject, const Harness& harness,
                        const Prover& prover, Evidence& evidence, ProofAttempt& proof) {
  Solver& solver = session.machine.solver();
  std::vector<const Turn*> suspects = prover.cycles().unranked(solver);
  if (suspects.empty()) proof.assumptions.erase(std::string(kTermination));
  if (!fails_if_endless(session, subject)) return;
  std::erase_if(suspects, [](const Turn* turn) { return turn->makes_choices; });
  proof.may_be_stuck = !suspects.empty();
  suspects.resize(std::min(suspects.size(), kMostSuspectTurns));
  for (const Turn* turn : suspects) {
    State stuck = turn->state;
    stuck.path = stuck.path.with(turn->stands_still());
    if (!solver.check(stuck.path, true, Effort::kQuantifierFree).model) continue;
    const std::optional<Model> model = counter_model(session, harness, stuck);
    if (model && evidence.try_input({subject, harness.unknowns(stuck), *model}, kStepsToACycle))
      return;
  }
}

std::optional<Failure> failure_in_proof(Session& session, const Subject& subject,
                                        const Harness& harness, const Leaf& leaf) {
  // A call that comes before it and fails only fails to make an input.
  if (!harness.was_called(leaf) && !breaks_abstraction(leaf)) return std::nullopt;
  return failure_of(session, subject, leaf);
}

bool is_left_open(const Leaf& leaf) {
  return leaf.ending.is(Ending::Kind::kCut) || leaf.ending.is(Ending::Kind::kUnsupported) ||
         leaf.state.notes.has(Note::Kind::kUnderApproximation) ||
         may_have_stale_copy(leaf.state.heap);
}

void gather_assumptions(Session& session, const Subject& subject, const Leaf& leaf,
                        std::set<std::string>& assumptions) {
  for (Note& note : leaf.state.notes.of_kind(Note::Kind::kAssumption))
    assumptions.insert(std::move(note.text));
  if (auto waiver = waiver_of(session, subject, leaf)) assumptions.insert(*std::move(waiver));
}

Policy proof_policy(const Session& session, const Harness& harness, Prover& prover) {
  Policy policy = harness.policy();
  policy.bounds = {.unroll = session.options.unroll.value_or(kUnrollInAProof),
                   .prelude_unroll = kUnrollInAProof,
                   .forks = session.options.max_forks.value_or(Bounds::kNone),
                   .steps = kStepsInAProof};
  policy.detail = prover.abstractions().detail;
  policy.effort = policy.detail == Detail::kRough ? Effort::kCheap : Effort::kQuantifierFree;
  policy.verifier = &prover;
  policy.collects_garbage = false;
  return policy;
}

Detail detail_of_proofs(const Subject& subject) {
  // `havoc` asks for the type of a value, which a summary may have narrowed.
  const bool is_python = subject.code->module->language == ir::Module::Language::kPython;
  return is_python ? Detail::kSummarised : Detail::kExact;
}

Signatures signatures_in(Session& session, const Subject& subject) {
  return [&](const ir::Code& code, const Value& module) {
    const auto declared = [&](const std::string& annotation) {
      State scratch = session.machine.state();
      return annotation.empty() ? SymbolicTypeRef()
                                : type_of_annotation(session, scratch, module, annotation);
    };
    Signature signature{.result = declared(code.returns)};
    for (const ir::Parameter& parameter : code.parameters) {
      const bool is_variadic = parameter.kind == ir::Parameter::Kind::kVarPositional ||
                               parameter.kind == ir::Parameter::Kind::kVarKeyword;
      const std::size_t at = signature.parameters.size();
      signature.parameters.push_back(&code == subject.code ? subject.inputs[at].type
                                     : is_variadic         ? SymbolicTypeRef()
                                                           : declared(parameter.annotation));
    }
    return signature;
  };
}

std::optional<Abstractions> abstractions_asked_for(const Options& options) {
  const bool has_contracts = options.calls == Options::Calls::kContract;
  const bool has_invariants = options.loops == Options::Loops::kInvariant;
  if (!has_contracts && !has_invariants) return std::nullopt;
  return Abstractions{
      .calls = has_contracts ? Abstractions::Calls::kAll : Abstractions::Calls::kTrusted,
      .written_loops = has_invariants};
}

}  // namespace everypath
