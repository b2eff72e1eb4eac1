#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "cli/project/project.h"
#include "result/check.h"

namespace everypath::cli {

/// By the file and the name of their function.
using InputsByFunction = std::map<std::pair<std::string, std::string>, std::vector<SavedInput>>;

/// For `--changed`: takes out the findings that their function had before the project's change.
/// It replays the failing inputs on the old code, and searches that only where they do not fail.
void drop_old_findings(const Project& project, const InputsByFunction& inputs,
                       std::vector<result::Check>& checks);

}  // namespace everypath::cli
