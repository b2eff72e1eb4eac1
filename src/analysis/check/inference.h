#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/drivers/proof_attempt.h"
#include "infer/horn_solver.h"

namespace everypath {

/// Looks for the invariants and summaries that a proof of the subject lacks, a step at a time.
/// Nothing that it finds is trusted: a proof comes only from `attempt_proof`, on the Python text.
class Inference {
 public:
  Inference(Session& session, const Subject& subject, Evidence& evidence);

  [[nodiscard]] bool is_over() const { return is_over_; }
  /// Gives a proof that holds, if this step has found one. A bug goes into the evidence.
  std::optional<ProofAttempt> advance();

 private:
  std::optional<HornSystem> record();
  void try_to_reach(const Goal& goal);
  std::optional<ProofAttempt> check(const std::vector<Lemma>& lemmas);

  Session& session_;
  const Subject& subject_;
  Evidence& evidence_;
  Harness harness_;
  Abstractions abstractions_;
  std::optional<HornSolver> solver_;
  std::vector<std::vector<std::string>> tried_inputs_;
  bool is_over_ = false;
};

}  // namespace everypath
