#include "analysis/check/blind_proof.h"

#include <cstdint>

#include "analysis/inputs/unseen_inputs.h"

namespace everypath {
namespace {

constexpr std::uint64_t kWorkOfABlindProof = 4'000;
constexpr std::uint32_t kRoundsOfABlindProof = 2;

}  // namespace

std::optional<ProofAttempt> prove_blindly(Session& session, const Subject& subject) {
  const std::optional<Subject> open = with_unseen_inputs(session, subject);
  if (!open) return std::nullopt;
  Harness harness(session, *open);
  harness.make_symbolic_inputs(std::nullopt, Harness::Making::kOnFirstUse);
  harness.call_and_check();
  Prover checker({}, signatures_in(session, subject));
  Coverage coverage(*subject.code->module);
  Policy policy = proof_policy(session, harness, checker);
  policy.bounds.unroll = kRoundsOfABlindProof;
  policy.bounds.steps = kWorkOfABlindProof;
  policy.effort = Effort::kCheap;
  policy.observer = &coverage;
  Search search(session.machine, harness.script(), policy);
  search.add(harness.start());

  ProofAttempt proof;
  const std::uint64_t until = session.machine.work() + kWorkOfABlindProof;
  while (!search.is_done()) {
    const Leaf leaf = search.next();
    if (leaf.ending.is(Ending::Kind::kInfeasible)) continue;
    if (!harness.was_called(leaf) || is_left_open(leaf) || failure_of(session, *open, leaf) ||
        session.machine.work() > until)
      return std::nullopt;
    gather_assumptions(session, *open, leaf, proof.assumptions);
    ++proof.paths;
  }
  if (proof.paths == 0 || checker.has_used_contracts()) return std::nullopt;
  proof.holds = true;
  proof.coverage = coverage;
  return proof;
}

}  // namespace everypath
