#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/subject/harness.h"
#include "result/run.h"

namespace everypath {

struct RunSettings {
  bool assumes_preconditions = true;
  std::uint64_t steps = UINT64_MAX;
  Observer* observer = nullptr;
  Verifier* verifier = nullptr;
  std::optional<GivenChoices> choices = {};  // in place of those of the inputs
};

/// One run of a subject. The choices that it is not given take their usual values.
class ConcreteRun {
 public:
  ConcreteRun(Session& session, const Subject& subject, const Trial& trial,
              const RunSettings& settings);
  /// On a literal for each input. The values of any further ones follow theirs in the anchors.
  ConcreteRun(Session& session, const Subject& subject, const std::vector<std::string>& inputs,
              const RunSettings& settings);

  [[nodiscard]] const Leaf& leaf() const { return leaf_; }
  /// Whether the inputs could be made, and met the preconditions.
  [[nodiscard]] bool was_called() const { return entry_.has_value(); }
  /// The state in which the subject was called.
  [[nodiscard]] const State& entry() const { return *entry_; }
  /// Whether it depends on something that the model leaves open, so that this is one of its paths.
  [[nodiscard]] bool has_forked() const { return has_forked_; }
  /// Why CPython might end otherwise, if it might.
  [[nodiscard]] std::optional<NotModelled> inexactness() const;
  /// The literal of an argument, in the entry or the leaf.
  [[nodiscard]] std::string argument_in(const State& state, std::size_t position) const;
  /// Fills in how it ended, its variables and the arguments that it changed.
  void describe_in(result::Run& run) const;

 private:
  void run(Harness& harness, const RunSettings& settings);

  Session& session_;
  const Subject& subject_;
  std::optional<State> entry_;
  Leaf leaf_;
  bool has_forked_ = false;
};

}  // namespace everypath
