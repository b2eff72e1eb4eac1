#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "analysis/commands.h"

namespace everypath::cli {

/// The types that pyproject.toml gives the inputs of one function.
struct DeclaredInputs {
  /// `key` is `FILE::function` or a dotted name, from `folder`. Throws `UsageError` if its file is
  /// there, but lacks the function or one of the parameters.
  static DeclaredInputs resolve(const std::string& key, result::Bindings types,
                                const std::filesystem::path& folder);

  std::string key;
  Target function;  // its path is empty if there is no such file
  result::Bindings types;
};

/// Adds the types that are declared for the function, unless `--input` has given others.
void add_declared_inputs(const std::vector<DeclaredInputs>& all, const Target& function,
                         result::Bindings& inputs);

}  // namespace everypath::cli
