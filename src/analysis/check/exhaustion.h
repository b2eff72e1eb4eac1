#pragma once

#include "analysis/commands.h"
#include "analysis/drivers/evidence.h"
#include "analysis/drivers/proof_attempt.h"
#include "analysis/session.h"

namespace everypath {

/// Tries to prove the target by following all its paths, in `Options::jobs` processes.
///
/// It splits the paths into units by their first decisions. The outcome is that of running the
/// units in order, up to the first that is too large or leaves a doubt or a bug, so it does not
/// depend on the number of processes.
ProofAttempt exhaust(Session& session, const Target& target, Evidence& evidence,
                     std::uint64_t work_of_a_unit);

}  // namespace everypath
