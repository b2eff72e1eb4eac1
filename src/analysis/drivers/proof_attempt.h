#pragma once

#include <optional>
#include <set>
#include <string>

#include "analysis/drivers/evidence.h"
#include "proof/prover.h"

namespace everypath {

/// What came of following all paths with loops and calls abstracted.
struct ProofAttempt {
  bool holds = false;
  bool has_used_contracts = false;
  /// Whether it gave up only for the number of paths, none of which had anything abstracted.
  bool has_many_plain_paths = false;
  /// An obligation that the user's own invariants or contracts are too weak for.
  std::optional<result::Finding> broken;
  std::set<std::string> assumptions;
  /// What it rests on that the user did not write, where that has a place in the source.
  std::vector<result::Invariant> inferred;
  std::string class_invariant;         // that was inferred for the history of an input
  bool has_hidden_invariants = false;  // of comprehensions and built-ins
  bool is_rough = false;               // it knows only types and bounds of what loops change
  /// Of a rough proof: what it has followed, which may be more than any input takes.
  std::uint64_t paths = 0;
  std::optional<Coverage> coverage;
  /// Whether some loop that makes no choice may go on for ever.
  bool may_be_stuck = false;
};

/// Tries to prove the subject. It stops at the first path that it cannot close; where that
/// suggests an input that really fails, the bug goes into `evidence`.
ProofAttempt attempt_proof(Session& session, const Subject& subject,
                           const Abstractions& abstractions, Evidence& evidence);

/// For a proof that holds. It drops the assumption of termination if all that the prover has
/// abstracted has a ranking function. Else it tries inputs on which a round may change nothing.
void settle_termination(Session& session, const Subject& subject, const Harness& harness,
                        const Prover& prover, Evidence& evidence, ProofAttempt& proof);

/// The way in which a path of a proof fails, if any.
std::optional<Failure> failure_in_proof(Session& session, const Subject& subject,
                                        const Harness& harness, const Leaf& leaf);
/// Whether the path was not followed to its end, or leaves some behaviour out.
bool is_left_open(const Leaf& leaf);
/// Adds what the path assumes.
void gather_assumptions(Session& session, const Subject& subject, const Leaf& leaf,
                        std::set<std::string>& assumptions);

/// The policy of a proof, with a bound on the loops that are not abstracted.
Policy proof_policy(const Session& session, const Harness& harness, Prover& prover);

/// How much the proofs of `check` leave open, besides the rough one.
Detail detail_of_proofs(const Subject& subject);

/// Reads the annotations of the functions that a proof of `subject` meets.
Signatures signatures_in(Session& session, const Subject& subject);

/// What `--loops` and `--calls` ask a tree to abstract, if anything.
std::optional<Abstractions> abstractions_asked_for(const Options& options);

}  // namespace everypath
