#pragma once

#include <optional>

#include "analysis/drivers/proof_attempt.h"

namespace everypath {

/// Proves a function that only moves its objects about, as accessors and many constructors do,
/// without making any of them. It gives up at the first path that looks at one.
std::optional<ProofAttempt> prove_blindly(Session& session, const Subject& subject);

}  // namespace everypath
