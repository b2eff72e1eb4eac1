#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/workspace.h"
#include "ir/code.h"

namespace everypath {

/// A type that something in the project points to, for a parameter whose annotation does not say.
struct Guess {
  std::string annotation;             // such as "list[str]"
  const ir::Module* scope = nullptr;  // in which its names have their meaning, or the function's
};

/// The likeliest comes first.
std::vector<Guess> guess_types(const Workspace& workspace, const ir::Code& function,
                               std::size_t position);

}  // namespace everypath
