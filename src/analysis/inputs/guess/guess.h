#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/sources/workspace.h"
#include "ir/code.h"

namespace everypath {

/// A type that something in the project points to, for a parameter whose annotation does not say.
struct Guess {
  std::string annotation;             // such as "list[str]"
  const ir::Module* scope = nullptr;  // in which its names have their meaning, or the function's
};

/// The texts that callers, doctests and tests pass to the function, and then to others in its file.
std::vector<std::u32string> example_texts(const Workspace& workspace, const ir::Code& function);

/// The likeliest comes first.
std::vector<Guess> guess_types(const Workspace& workspace, const ir::Code& function,
                               std::size_t position);

/// Repeats the call of either that has made an observation, if its function is still there.
void conclude_again(const Workspace& workspace, const environment::Observation& observation);

}  // namespace everypath
