#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/ignore.h"
#include "result/common.h"

namespace everypath::cli {

struct FolderContents {
  std::vector<std::string> files;
  std::vector<result::Diagnostic> errors;  // folders that cannot be read
};

/// Whether the name ends in .py, .minipy or .simpl.
bool is_source_file(const std::filesystem::path& path);

/// The source files under `folder`, sorted. It skips hidden folders, virtual environments, links to
/// folders, and what .gitignore files or `excludes` name.
FolderContents walk_folder(const std::filesystem::path& folder,
                           const std::vector<IgnoreRule>& excludes);

}  // namespace everypath::cli
