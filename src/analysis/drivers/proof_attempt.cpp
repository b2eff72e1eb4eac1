#include "analysis/drivers/proof_attempt.h"

#include <algorithm>

#include "analysis/drivers/counterexample.h"
#include "analysis/inputs/annotations.h"

namespace everypath {
namespace {

/// A proof is meant to be small. One that is not has met a loop that needs an invariant.
constexpr std::uint32_t kUnrollInAProof = 16;
constexpr std::uint64_t kStepsInAProof = 20'000;
constexpr std::uint64_t kEffortOfAProof = 300'000;
/// Past this, paths that need no abstraction are worth sharing out among threads.
constexpr std::uint64_t kWorkOnPlainPaths = 80'000;
constexpr std::uint64_t kStepsOfAReplay = 20'000;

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
    if (result_.holds) evidence_.paths = paths;
    return result_;
  }

 private:
  bool closes(const Leaf& leaf) {
    const Ending& ending = leaf.ending;
    const std::vector<Note> notes = leaf.state.notes.all();
    for (const Note& note : notes) {
      if (note.kind == Note::Kind::kAssumption) result_.assumptions.insert(note.text);
    }
    if (auto waiver = waiver_of(session_, subject_, leaf))
      result_.assumptions.insert(*std::move(waiver));
    if (!evidence_.meets_precondition && !is_satisfiable_ && harness_.was_called(leaf)) {
      is_satisfiable_ =
          session_.machine.solver().check(leaf.state.path, true).status != Satisfiability::kUnsat;
    }
    // A call that comes before it and fails only fails to make an input.
    const std::optional<Failure> failure = harness_.was_called(leaf) || breaks_abstraction(leaf)
                                               ? failure_of(session_, subject_, leaf)
                                               : std::nullopt;
    const bool is_open = ending.is(Ending::Kind::kCut) || ending.is(Ending::Kind::kUnsupported) ||
                         leaf.state.notes.has(Note::Kind::kUnderApproximation);
    if (!failure && !is_open) return true;
    if (is_ruled_out(session_.machine, leaf)) return true;
    if (failure) examine_failure(leaf, *failure, notes);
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

Policy proof_policy(const Session& session, const Harness& harness, Prover& prover) {
  Policy policy = harness.policy();
  policy.bounds = {.unroll = session.options.unroll.value_or(kUnrollInAProof),
                   .prelude_unroll = kUnrollInAProof,
                   .forks = session.options.max_forks.value_or(Bounds::kNone),
                   .steps = kStepsInAProof};
  policy.effort = Effort::kQuantifierFree;
  policy.verifier = &prover;
  policy.collects_garbage = false;
  return policy;
}

Signatures signatures_in(Session& session, const Subject& subject) {
  return [&](const ir::Code& code, const Value& module) {
    const auto declared = [&](const std::string& annotation) {
      State scratch = session.machine.state();
      return annotation.empty() ? ShapeRef()
                                : shape_of_annotation(session, scratch, module, annotation);
    };
    Signature signature{.result = declared(code.returns)};
    for (const ir::Parameter& parameter : code.parameters) {
      const bool is_variadic = parameter.kind == ir::Parameter::Kind::kVarPositional ||
                               parameter.kind == ir::Parameter::Kind::kVarKeyword;
      const std::size_t at = signature.parameters.size();
      signature.parameters.push_back(&code == subject.code ? subject.inputs[at].shape
                                     : is_variadic         ? ShapeRef()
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
