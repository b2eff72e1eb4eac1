#pragma once

#include <optional>
#include <vector>

#include "analysis/subject/subject.h"
#include "model/symbolic/symbolic_input.h"
#include "term/evaluation/model.h"

namespace everypath {

/// A model that gives each input the literal that `given` has for it. With `rest`, which is what
/// `--arg` allows and `--at` does not, inputs may be left out and keep their values there.
/// Throws `UsageError`.
Model given_input(Session& session, const Subject& subject,
                  const std::vector<const SymbolicInput*>& roots, const result::Bindings& given,
                  const std::optional<Model>& rest = std::nullopt);

}  // namespace everypath
