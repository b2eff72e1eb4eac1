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
};

/// Tries to prove the subject. It stops at the first path that it cannot close; where that
/// suggests an input that really fails, the bug goes into `evidence`.
ProofAttempt attempt_proof(Session& session, const Subject& subject,
                           const Abstractions& abstractions, Evidence& evidence);

/// The policy of a proof, with a bound on the loops that are not abstracted.
Policy proof_policy(const Session& session, const Harness& harness, Prover& prover);

/// Reads the annotations of the functions that a proof of `subject` meets.
Signatures signatures_in(Session& session, const Subject& subject);

/// What `--loops` and `--calls` ask a tree to abstract, if anything.
std::optional<Abstractions> abstractions_asked_for(const Options& options);

}  // namespace everypath
