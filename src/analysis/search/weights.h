#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "analysis/search/portfolio.h"
#include "explore/deepening.h"

namespace everypath {

struct SearchSetting;
namespace fuzzing {
class Fuzzer;
}

using StrategyMaker = std::unique_ptr<Strategy>(const SearchSetting&, fuzzing::Fuzzer&);

/// A strategy that needs nothing but its turns. Each lies in a file of its own.
struct PluggedStrategy {
  StrategyMaker* make = nullptr;
  Share share;
};

StrategyMaker make_stuck_branches;

inline constexpr std::array kPluggedForBugs{
    PluggedStrategy{make_stuck_branches, {"stuck branches", 20'000, 2}},
};
inline constexpr std::array kPluggedForVariety{
    PluggedStrategy{make_stuck_branches, {"stuck branches", 10'000, 2}},
};

/// How a command shares out its effort.
struct Weights {
  Share short_inputs;
  Share all_inputs;
  Share probes;
  std::span<const PluggedStrategy> plugged;
  Share merged_paths;  // for a command that merges

  Deepening::Order order = Deepening::Order::kDepthFirst;
  /// The bounds on short inputs, in turn.
  std::span<const std::int64_t> short_lengths;
  /// Whether those after the first wait for a quantifier, which they turn into a conjunction.
  bool lengthens_only_for_quantifiers = false;
  /// One query on floats can take all the time there is, so then the paths wait for so long.
  std::uint64_t delay_on_floats = 0;
  /// Of so many probes, one heads for a path that was cut.
  unsigned probes_per_cut_path = 0;
  /// Random inputs grow after so many.
  unsigned probes_per_size = 0;
  /// Whether every other probe becomes a concolic run once the solver has given up on a branch.
  bool pins_operands = false;
};

inline constexpr std::array<std::int64_t, 4> kDoublingLengths{2, 4, 8, 16};
inline constexpr std::array<std::int64_t, 8> kEachShortLength{1, 2, 3, 4, 5, 6, 7, 8};

/// For `check`. Short inputs go first, since their queries are cheap and their findings small.
/// Merged paths ask harder questions than their effort shows.
inline constexpr Weights kWeightsForBugs{.short_inputs = {"short inputs", 0, 1},
                                         .all_inputs = {"all inputs", 10'000, 1},
                                         .probes = {"probes", 14'000, 8},
                                         .plugged = kPluggedForBugs,
                                         .merged_paths = {"merged paths", 10'000, 3},
                                         .order = Deepening::Order::kNovelFirst,
                                         .short_lengths = kDoublingLengths,
                                         .lengthens_only_for_quantifiers = true,
                                         .probes_per_cut_path = 3,
                                         .probes_per_size = 4,
                                         .pins_operands = true};

/// For `tests` and `diff`, which want many different inputs.
inline constexpr Weights kWeightsForVariety{.short_inputs = {"short inputs", 0, 1},
                                            .all_inputs = {"all inputs", 0, 1},
                                            .probes = {"probes", 3'000, 2},
                                            .plugged = kPluggedForVariety,
                                            .short_lengths = kEachShortLength,
                                            .delay_on_floats = 20'000,
                                            .probes_per_cut_path = 4,
                                            .probes_per_size = 6};

/// The fuzzer keeps pace with the whole analysis, proofs included, since those can take long where
/// it does best. These weights make its steps about equal the time that the rest has taken.
struct FuzzingPace {
  std::uint64_t delay = 400'000;
  std::uint64_t per_symbolic_step = 2;
  std::uint64_t per_z3_query = 6'000;
  std::uint64_t per_z3_work_in_vain = 1;
  /// Once it has stalled, it gets one part in so many.
  std::uint64_t parts_when_stalled = 3;
  /// What it may take at once before a proof is tried, for each second of the timeout.
  double opening_per_second = 400'000;
  /// The last part of the time, which it gets if the rest has not sufficed.
  double reserve = 0.25;
};
inline constexpr FuzzingPace kFuzzingPace;

}  // namespace everypath
