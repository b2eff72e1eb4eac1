#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/drivers/concrete_run.h"
#include "analysis/subject/failures/failure.h"
#include "analysis/tests/goals.h"
#include "analysis/tests/mutants.h"
#include "analysis/tests/staging.h"

namespace everypath {

/// A run that could become a test.
struct Candidate {
  enum class Source : std::uint8_t {
    kChance,
    kSolver,
    kPath,  // the smallest input of one path of all inputs
  };

  /// A mutant that it tells from the real code.
  struct Kill {
    Mutant mutant;
    std::shared_ptr<const ConcreteRun> run;
  };

  [[nodiscard]] std::size_t size() const;

  Trial trial;
  std::vector<std::string> literals;  // of its inputs, and then of its choices
  std::shared_ptr<const ConcreteRun> run;
  result::World world;
  Feats feats;
  std::optional<Failure> mishap;  // its failure, or its deliberate exception
  std::string bug;
  bool is_doubtful = false;  // of a bug: `check` might not report it, so it earns no test
  Source source = Source::kChance;
  std::vector<Kill> kills;
};

std::optional<Failure> mishap_of(Session& session, const Subject& subject, const Leaf& leaf);

/// Turns inputs into candidates.
class CandidateMaker {
 public:
  CandidateMaker(Session& session, const Subject& subject)
      : goals(*subject.code), session_(session), subject_(subject), staging_(session, subject) {}

  /// Runs an input. Nothing unless CPython is sure to end as this run did, each time; then
  /// `objection` may hear why.
  std::optional<Candidate> make(Trial trial, std::uint64_t steps,
                                std::optional<NotModelled>* objection = nullptr);

  Goals goals;

 private:
  Session& session_;
  const Subject& subject_;
  Staging staging_;
};

}  // namespace everypath
