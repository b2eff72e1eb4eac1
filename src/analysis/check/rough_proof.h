#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "analysis/drivers/proof_attempt.h"

namespace everypath {

/// A proof by abstract interpretation, for code that only has to raise nothing. Of what a loop
/// changes it keeps types and bounds, summaries stand for built-ins, and a branch that the cheap
/// deciders leave open goes both ways. Z3 sees only the paths that fail.
class RoughProof {
 public:
  /// Each stage goes on from the one before, and may take more.
  enum class Stage : std::uint8_t {
    kGlance,  // follows a few paths
    kSketch,  // follows the paths, until one is sure to spoil the proof
    kSolve,   // has Z3 rule out those that fail
    kFinish,  // follows the rest, also to tell which lines are safe
  };

  RoughProof(Session& session, const Subject& subject, Evidence& evidence);
  ~RoughProof();

  /// Whether it has a fair chance, as the subject has no postcondition.
  [[nodiscard]] bool is_promising() const;
  /// Whether it is likelier to succeed than an exact proof is, or cheaper.
  [[nodiscard]] bool goes_first() const;
  /// Gives the proof once it holds.
  std::optional<ProofAttempt> advance(Stage stage);
  /// Says which failures it could not rule out. Empty unless it has followed all paths to the end.
  [[nodiscard]] std::string gaps() const;

 private:
  class Attempt;

  Session& session_;
  const Subject& subject_;
  Evidence& evidence_;
  std::unique_ptr<Attempt> attempt_;
};

}  // namespace everypath
