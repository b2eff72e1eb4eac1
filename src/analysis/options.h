#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "result/check.h"
#include "result/common.h"
#include "result/tests.h"

namespace everypath {
namespace result {
struct Tree;
}  // namespace result

/// An input of a function as plain data, which another analysis of that function may try.
struct SavedInput {
  std::string bytes;
  bool fails = false;  // else it has reached new code
};

/// The flags of the analysing commands. An absent value leaves the choice to the command.
struct Options {
  enum class Mode : std::uint8_t { kSymbolic, kConcolic };
  enum class Nonlinear : std::uint8_t { kSolve, kConcretize };
  enum class Calls : std::uint8_t { kInline, kOpaque, kContract };
  enum class Loops : std::uint8_t { kUnroll, kInvariant };
  enum class Order : std::uint8_t { kDepthFirst, kBreadthFirst, kRandom, kCoverage };
  enum class LeadingAsserts : std::uint8_t { kCheck, kAssume };

  /// The layers ahead of Z3. No verdict depends on them, which switching them off lets one test.
  struct Deciders {
    bool bounds = true;
    bool differences = true;
    bool model = true;
    bool slices = true;
    bool cache = true;
  };

  result::Bindings inputs;           // --input: names with annotations
  result::Bindings arguments;        // --arg: names with literals
  result::Bindings at;               // --at: names with literals
  std::vector<std::string> choices;  // --choice: the literals that `run` gives to `havoc`
  /// Whether other functions are analysed with the same options. A name in `inputs` that is no
  /// parameter of this one is then passed over, instead of being a `UsageError`.
  bool shared_by_targets = false;

  std::optional<double> timeout = 3.0;  // seconds for each function; absent for no limit
  std::size_t memory_bytes = std::size_t{2048} << 20;
  std::optional<std::uint32_t> unroll;
  std::optional<std::uint32_t> max_forks;
  std::optional<std::uint32_t> max_nodes;  // of a tree

  Mode mode = Mode::kSymbolic;
  Nonlinear nonlinear = Nonlinear::kSolve;
  std::optional<Calls> calls;
  std::optional<Loops> loops;
  LeadingAsserts leading_asserts = LeadingAsserts::kCheck;
  bool infer = true;
  bool merge = true;
  bool show_infeasible = false;
  std::optional<Order> order;  // --search
  bool merges_tree = false;    // --merge
  bool records_runs = false;   // whether each bug gets its `steps`
  Deciders deciders;

  unsigned jobs = 1;  // the processes that this one function may use
  std::uint64_t seed = 0;
  const std::atomic<bool>* interrupt = nullptr;  // once set, commands return what they have
  /// Hears of each bug as it is confirmed, in case the analysis never returns.
  std::function<void(const result::Finding&)> on_bug;
  /// The same for the tests, and for the tree, as far as they are known.
  std::function<void(const result::Tests&)> on_draft;
  std::function<void(const result::Tree&)> on_tree_draft;
  /// Hears of each input that is worth saving.
  std::function<void(const SavedInput&)> on_input;
  /// `check` tries them only once the clock has cut its search short, so no other result changes.
  const std::vector<SavedInput>* saved_inputs = nullptr;
};

}  // namespace everypath
