#pragma once

#include <optional>
#include <vector>

#include "ir/code.h"
#include "machine/formulas/summary.h"
#include "machine/machine.h"

namespace everypath {

bool is_comprehension(const ir::Code& code, const ir::Loop& loop);
/// Whether it is the function that makes the calls which come before the one under analysis.
bool is_history_loop(const ir::Code& code);
/// What the invariants of one of the frame's loops can mention. In a list comprehension, which
/// can only have an inferred one, `_items` is the list so far.
std::vector<NamedValue> loop_variables(Machine& machine, const Frame& frame, const ir::Loop& loop);
/// The variables of enclosing functions that a frame's contract can mention.
std::vector<NamedValue> captured_variables(Machine& machine, const Frame& frame);
/// The parameters of a function, each with its value.
std::vector<NamedValue> named_arguments(const ir::Code& code, Values arguments);

/// Whether the function's body is `...`, so that its contract is all that is known of it.
bool has_trusted_contract(const ir::Code& code);

/// Ends the paths on which the clause does not hold in a violation at `where`. `remark` follows
/// the clause's text in the message.
void require(Machine& machine, const ir::Clause& clause, const Value& module,
             std::span<const NamedValue> variables, Obligation obligation, Location where,
             std::string_view remark = "");

/// Checks preconditions at calls, and written invariants at each round. It abstracts nothing.
class ClauseChecker : public Verifier {
 public:
  std::optional<Value> on_entry(Machine& machine) override;
  void on_loop_head(Machine& machine, std::size_t loop) override;
};

}  // namespace everypath
