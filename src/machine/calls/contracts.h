#pragma once

#include <optional>
#include <vector>

#include "ir/code.h"
#include "machine/formulas/summary.h"
#include "machine/frame.h"
#include "machine/machine.h"

/// Which contracts bind a function. An override keeps the postconditions of the methods that it
/// overrides, and their precondition unless it has its own.
namespace everypath {

/// The contract of `code`, whose clauses run in `module`.
struct WrittenContract {
  const ir::Code* code = nullptr;
  Value module;

  const ir::Contract* operator->() const { return &code->contract; }
  /// The arguments of `bound`, which is `code` or overrides it, as the clauses name them. It ends
  /// the path if a clause mentions one that `bound` does not take.
  [[nodiscard]] std::vector<NamedValue> name_arguments(Machine& machine, const ir::Code& bound,
                                                       Values arguments) const;
  /// Whether its `post[...]` lists what `bound` takes at `position`.
  [[nodiscard]] bool lets_change(const ir::Code& bound, std::size_t position) const;
};

/// That of `code`, and then those of the methods that it overrides in the class `owner`, the
/// nearest first. `owner` is unbound for a plain function.
std::vector<WrittenContract> contracts_of(Machine& machine, const ir::Code& code,
                                          const Value& module, const Value& owner);

/// The one whose `pre:` counts.
const WrittenContract& with_precondition(const std::vector<WrittenContract>& contracts);

/// What the call that has just begun must meet.
struct Precondition {
  WrittenContract contract;
  std::vector<NamedValue> variables;
};
std::optional<Precondition> precondition_of(Machine& machine, const Frame& frame);

}  // namespace everypath
