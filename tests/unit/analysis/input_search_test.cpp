#include "analysis/search/input_search.h"

#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <string>

#include "analysis/inputs/annotations.h"
#include "analysis/subject/harness.h"

namespace everypath {
namespace {

struct PinnedRuns {
  unsigned of_some_inputs = 0;
  unsigned of_all_inputs = 0;
};

class PinCounter final : public SearchProblem {
 public:
  PinCounter(Session& session, const Subject& subject, PinnedRuns& runs)
      : harness_(session, subject), runs_(runs) {
    harness_.make_symbolic_inputs();
    harness_.call();
  }

  [[nodiscard]] const Script& script() const override { return harness_.script(); }
  [[nodiscard]] const std::vector<const SymbolicInput*>& roots() const override {
    return harness_.roots();
  }
  [[nodiscard]] State start() const override { return harness_.start(); }
  void examine(const Leaf& leaf, bool is_of_all_inputs) override {
    if (leaf.state.notes.has(Note::Kind::kUnderApproximation))
      ++(is_of_all_inputs ? runs_.of_all_inputs : runs_.of_some_inputs);
  }
  void try_input(const std::vector<const SymbolicInput*>& /*unknowns*/,
                 const Model& /*input*/) override {}

 private:
  Harness harness_;
  PinnedRuns& runs_;
};

/// The runs with pinned operands that a search makes of a function that branches on `condition`.
PinnedRuns pinned_runs(const std::string& condition, const Weights& weights = kWeightsForBugs) {
  const std::shared_ptr<const Workspace> workspace =
      make_workspace({{"f.py", "def f(x: int, y: int):\n if " + condition + ": return 1\n"}});
  const Options options{.timeout = std::nullopt};
  Session session(*workspace, options);
  Subject subject = load_subject(session, {"f.py", "f"});
  declare_inputs(session, subject);
  PinnedRuns runs;
  const auto open = [&](std::optional<std::int64_t> /*longest*/) {
    return std::make_unique<PinCounter>(session, subject, runs);
  };
  InputSearch search(session, subject, open, weights, {});
  while (!search.is_over()) search.take_turn();
  return runs;
}

TEST(InputSearch, PinsOperandsOnceTheSolverGivesUp) {
  const PinnedRuns runs = pinned_runs("0 < x * x == 2 * y * y");
  EXPECT_GT(runs.of_some_inputs, 0U);
  EXPECT_EQ(runs.of_all_inputs, 0U);
}

TEST(InputSearch, PinsNothingWhileTheSolverDecides) {
  EXPECT_EQ(pinned_runs("x * y == 6").of_some_inputs, 0U);
}

struct ThreeTurns final : Strategy {
  [[nodiscard]] bool has_work() const override { return turns_taken < 3; }
  void advance() override { ++turns_taken; }

  static inline unsigned turns_taken = 0;
};

TEST(InputSearch, GivesAPluggedStrategyItsTurns) {
  const auto make = [](const SearchSetting&, fuzzing::Fuzzer&) -> std::unique_ptr<Strategy> {
    return std::make_unique<ThreeTurns>();
  };
  const std::array plugged{PluggedStrategy{make, {"three turns", 0, 1}}};
  Weights weights = kWeightsForBugs;
  weights.plugged = plugged;
  pinned_runs("x < y", weights);
  EXPECT_EQ(ThreeTurns::turns_taken, 3U);
}

}  // namespace
}  // namespace everypath
