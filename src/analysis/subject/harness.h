#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/session.h"
#include "analysis/subject/subject.h"
#include "analysis/subject/trial.h"
#include "explore/script.h"
#include "explore/search.h"
#include "machine/formulas/summary.h"
#include "model/symbolic/symbolic_input.h"

namespace everypath {

/// Adds the stages that assume the subject's `inv:` and `pre:`. Stage `first` made its first input.
void add_preconditions(Script& script, Machine& machine, const Subject& subject, std::size_t first);

/// A script that runs a subject, put together from the parts that an analysis wants. Its first
/// stages make the inputs, so `anchors[i]` is input `i`.
class Harness {
 public:
  /// When an input that the function mentions comes into being. A proof needs it from the start, to
  /// apply a contract to it or to state an invariant.
  enum class Making : std::uint8_t { kAtOnce, kOnFirstUse };

  Harness(Session& session, const Subject& subject) : session_(session), subject_(subject) {}
  Harness(const Harness&) = delete;
  Harness& operator=(const Harness&) = delete;

  /// With `longest`, no sequence or table in an input is longer.
  void make_symbolic_inputs(std::optional<std::int64_t> longest = {},
                            Making making = Making::kAtOnce);
  /// The trial must outlive the harness.
  void make_concrete_inputs(const Trial& trial);
  /// One literal for each input; an empty one leaves it to its default.
  void evaluate_inputs(const std::vector<std::string>& literals);
  void assume_preconditions();
  void call();
  /// Calls, and then ends each path that breaks a postcondition in a violation.
  void call_and_check();

  [[nodiscard]] Script& script() { return script_; }
  [[nodiscard]] const Script& script() const { return script_; }
  /// A policy that fits the inputs, without bounds.
  [[nodiscard]] Policy policy() const { return {.choices = choices_}; }
  /// The state to start from.
  [[nodiscard]] State start() const;
  /// The inputs, the histories, and for each input that may be an earlier one, which.
  [[nodiscard]] const std::vector<const SymbolicInput*>& roots() const { return roots_; }
  /// The roots, and then what the program chose on this path.
  [[nodiscard]] std::vector<const SymbolicInput*> unknowns(const State& state) const;
  /// Whether the path met the preconditions and got to the call.
  [[nodiscard]] bool was_called(const Leaf& leaf) const {
    return leaf.stage() >= call_stage_ && !leaf.ending.lacks_input;
  }

 private:
  /// Adds a stage that copies the arguments for `__old__`, if the contract mentions that.
  std::optional<std::size_t> copy_arguments(const WrittenContract& contract);
  /// The same for each input that `post[...]` forbids to change. Gives each input's stage.
  std::map<std::size_t, std::size_t> copy_constant_inputs();
  Value make_input(std::size_t at, const SymbolicInput* alias, Making making);
  Value earlier_input(std::size_t earlier, std::size_t at);
  /// An action that gives an object, or the globals, that history.
  Value live(const History& history, Name how, const Value& steps);
  /// A proof of a `contextmanager` would say nothing about its body.
  void refuse_postponed_body();
  void require(const ClassInvariant& invariant);
  void require_unchanged(std::size_t input, std::size_t copy_stage);
  void require(const WrittenContract& contract, const ir::Clause& clause,
               std::optional<std::size_t> old_stage);

  Session& session_;
  const Subject& subject_;
  Script script_;
  std::vector<const SymbolicInput*> roots_;
  std::optional<GivenChoices> choices_;
  const Trial* trial_ = nullptr;
  std::size_t call_stage_ = SIZE_MAX;
};

}  // namespace everypath
