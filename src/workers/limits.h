#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "support/budget.h"
#include "support/enforcement.h"

/// How a worker is held to its `Enforcement`. Once it is past that budget, its next `Budget::tick`
/// checks. If it goes on regardless, the process ends, and its exit status names the limit.
namespace everypath::workers {

/// Why a worker ended in the middle of a task.
struct Loss {
  std::optional<Limit> limit;  // absent for a fault
  std::string cause;           // of a fault, or of a kill from outside
  Enforcement::Phase phase = Enforcement::Phase::kAnalysis;
};

/// Sets up the signals of a new worker. It also ends once `lifeline`, a socket, has no other end.
void enforce_limits(int lifeline);

/// Ends a worker. Outside one it returns.
void give_up_at(Limit limit);

/// What the status from `waitpid` says about a worker. Absent where nobody could wait for it.
Loss loss_from(std::optional<int> status);

/// The rare part of `admit_allocation`.
void admit_overdraft(const Budget& budget, std::size_t bytes);

/// For `operator new`.
inline void admit_allocation(std::size_t bytes) {
  const Budget* budget = Enforcement::current().budget;
  if (budget && !budget->has_room_for(bytes)) admit_overdraft(*budget, bytes);
}

}  // namespace everypath::workers
