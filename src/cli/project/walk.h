#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/project/ignore.h"
#include "result/common.h"

namespace everypath::cli {

struct FolderContents {
  std::vector<std::string> files;
  std::vector<result::Diagnostic> errors;  // folders that cannot be read
  bool may_lack_tracked_files = false;     // git could not say which of the ignored ones it tracks
};

/// Whether the name ends in .py, .minipy or .simpl.
bool is_source_file(const std::filesystem::path& path);

/// The source files under `folder`, sorted. It skips hidden folders, virtual environments, links to
/// folders, what `excludes` name, and the untracked files that git ignores. Without git, it reads
/// the .gitignore files itself.
FolderContents walk_folder(const std::filesystem::path& folder,
                           const std::vector<IgnoreRule>& excludes);

}  // namespace everypath::cli
