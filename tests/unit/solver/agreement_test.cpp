// The cheap deciders against Z3 alone, and both against evaluation, on random trees of paths.

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "solver/fixture.h"
#include "term/inspect.h"
#include "term/random_terms.h"

namespace everypath {
namespace {

struct Trial {
  std::string name;
  Fragment fragment;
  int depth;
  unsigned steps;
  SolverOptions options = {};
};

std::string describe(const Path& path, const Bool& extra) {
  std::string text;
  for (const Fact& fact : path.facts()) text += debug_string(fact.condition) + "\n";
  return text + "? " + debug_string(extra);
}

class Agreement : public testing::TestWithParam<Trial> {
 protected:
  Agreement() {
    for (int count = 0; count < 20; ++count) samples_.push_back(inputs_.random_model(random_));
  }

  static bool satisfies(const Model& model, const Path& path, const Bool& extra) {
    const std::vector<Fact> facts = path.with(extra).facts();
    return std::ranges::all_of(facts, [&](const Fact& f) { return model.satisfies(f.condition); });
  }

  void expect_sound(const Answer& answer, const Path& path, const Bool& extra) {
    EXPECT_EQ(answer.model.has_value(), answer.status == Satisfiability::kSat);
    if (answer.model) {
      EXPECT_TRUE(satisfies(*answer.model, path, extra)) << describe(path, extra);
    }
    if (answer.status != Satisfiability::kUnsat) return;
    for (const Model& sample : samples_) {
      EXPECT_FALSE(satisfies(sample, path, extra)) << describe(path, extra);
    }
  }

  Answer compare(const Path& path, const Bool& extra) {
    const Answer expected = reference_.check(path, extra);
    const std::optional<bool> known = solver_.known(path, extra);
    Answer answer = solver_.check(path, extra);
    expect_sound(expected, path, extra);
    expect_sound(answer, path, extra);
    if (expected.status == Satisfiability::kUnknown) {
      ++undecided_;
    } else if (answer.status != Satisfiability::kUnknown) {
      EXPECT_EQ(answer.status, expected.status) << describe(path, extra);
    }
    if (known) {
      EXPECT_NE(reference_.check(path, iff(extra, !*known)).status, Satisfiability::kSat)
          << describe(path, extra);
    }
    return answer;
  }

  void expect_sound_bounds(const Path& path, const Int& integer) {
    const Interval bounds = solver_.bounds(path, integer);
    const Bool is_outside = (bounds.lower ? integer < *bounds.lower : false) ||
                            (bounds.upper ? integer > *bounds.upper : false);
    EXPECT_NE(reference_.check(path, is_outside).status, Satisfiability::kSat)
        << describe(path, is_outside);
  }

  TermStore store_;
  Budget budget_;
  Inputs inputs_ = Inputs::symbolic(store_);
  std::mt19937 random_{static_cast<unsigned>(7 + GTEST_FLAG_GET(random_seed))};
  Solver solver_{store_, budget_, GetParam().options};
  Solver reference_{store_, budget_, kOnlyZ3};
  std::vector<Model> samples_;
  unsigned undecided_ = 0;
};

TEST_P(Agreement, OnRandomPaths) {
  const Trial& trial = GetParam();
  RandomTerms terms(store_, inputs_, trial.fragment, static_cast<unsigned>(random_()));
  std::vector<Path> paths(3);
  for (unsigned step = 0; step < trial.steps && !HasFailure(); ++step) {
    Path& path = paths[random_() % paths.size()];
    if (random_() % (trial.depth <= 1 ? 16 : 4) == 0) path = paths[0].prefix(random_() % 3);
    const Bool extra = terms.condition(trial.depth);
    const Answer answer = compare(path, extra);
    if (step % 4 == 0) expect_sound_bounds(path, terms.integer(1));
    if (!answer.model) continue;
    path = random_() % 4 == 0 ? path.with(extra) : path.with(extra).with_model(*answer.model);
    EXPECT_EQ(solver_.known(path, extra), true);
    EXPECT_EQ(solver_.known(path, !extra), false);
  }
  EXPECT_LE(undecided_, trial.steps / 4);
}

// No reference is needed where a model is known, so this also holds Z3 to account.
TEST_P(Agreement, OnPathsThatOneInputFollows) {
  constexpr unsigned kLength = 6;
  const Trial& trial = GetParam();
  RandomTerms terms(store_, inputs_, trial.fragment, static_cast<unsigned>(random_()));
  for (unsigned round = 0; round < trial.steps / (4 * kLength); ++round) {
    const Model input = inputs_.random_model(random_);
    Path path;
    for (unsigned step = 0; step < kLength; ++step) {
      const Int integer = terms.integer(trial.depth);
      const Int value = input.evaluate(integer);
      const Bool condition = step % 3 == 0 ? integer == value : terms.condition(trial.depth);
      const Bool side = iff(condition, input.evaluate(condition));
      ASSERT_TRUE(is_within(value, solver_.bounds(path, integer))) << describe(path, side);
      ASSERT_NE(solver_.known(path, side), false) << describe(path, side);
      ASSERT_NE(solver_.check(path, side).status, Satisfiability::kUnsat) << describe(path, side);
      path = path.with(side);
    }
  }
}

using Options = SolverOptions;
INSTANTIATE_TEST_SUITE_P(
    Deciders, Agreement,
    testing::Values(
        Trial{"LastModel", Fragment::kLinear, 1, 100, only({&Options::last_model})},
        Trial{"Bounds", Fragment::kLinear, 1, 200, only({&Options::bounds})},
        Trial{"Differences", Fragment::kDifferences, 0, 600, only({&Options::differences})},
        Trial{"CaseSplits", Fragment::kDifferences, 2, 200,
              only({&Options::differences, &Options::case_splits})},
        Trial{"Instances", Fragment::kBinders, 2, 60,
              only({&Options::differences, &Options::case_splits, &Options::instances})},
        Trial{"Repair", Fragment::kLinear, 1, 200,
              only({&Options::differences, &Options::case_splits, &Options::repair})},
        Trial{"Sweep", Fragment::kBits, 1, 100,
              only({&Options::bounds, &Options::case_splits, &Options::sweep})},
        Trial{"Enumeration", Fragment::kLinear, 1, 200,
              only({&Options::bounds, &Options::enumeration})},
        Trial{"Sampling", Fragment::kNonlinear, 1, 80, only({&Options::sampling})},
        Trial{"SlicesAndCache", Fragment::kLinear, 1, 200,
              only({&Options::slices, &Options::cache})},
        Trial{"AllOnDifferences", Fragment::kDifferences, 0, 600},
        Trial{"AllOnLinear", Fragment::kLinear, 2, 200},
        Trial{"AllOnNonlinear", Fragment::kNonlinear, 1, 80},
        Trial{"AllOnBits", Fragment::kBits, 1, 80},
        Trial{"AllOnBinders", Fragment::kBinders, 2, 60}),
    [](const auto& trial) { return trial.param.name; });

}  // namespace
}  // namespace everypath
