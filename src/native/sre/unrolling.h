#pragma once

#include <cstdint>
#include <optional>

#include "native/sre/program.h"
#include "native/sre/request.h"
#include "native/sre/subject.h"
#include "support/budget.h"

/// The exact outcome of a match, as terms over the characters. Without groups to look back at, what
/// the backtracker does next depends only on its instruction, its position and its loop counters.
/// So all its runs fold into one acyclic graph of such states, and each state gets a formula.
namespace everypath::sre {

bool can_unroll(const Program& program);

/// For a subject of at most `longest` characters. Nothing if the graph grows too large.
std::optional<Outcome> unroll(const Program& program, const SymbolicSubject& subject,
                              const Request& request, std::int64_t longest, Budget& budget);

/// For a match that begins at `start`, in a subject of any length, by a pattern that looks only a
/// bounded way ahead.
std::optional<Outcome> unroll_at(const Program& program, const SymbolicSubject& subject,
                                 const Request& request, const Int& start, Budget& budget);

}  // namespace everypath::sre
