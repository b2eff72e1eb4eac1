#include "cli/arguments/format_choice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "analysis/commands.h"
#include "cli/arguments/suggest.h"

namespace everypath::cli {

bool draws_trees(const Settings& settings) {
  return std::ranges::any_of(report::formats_of<result::CheckBatch>(), [&](const auto& format) {
    return format.draws_trees && asks_for(settings, format);
  });
}

void reject_format(const std::string& name, const std::vector<std::string>& names) {
  throw UsageError(
      fmt::format("--format: this command does not write `{}`{}", name, advice(name, names)));
}

void reject_suffix(const std::string& output, const std::vector<std::string>& names) {
  const std::string suffix = std::filesystem::path(output).extension().string();
  std::error_code ignored;
  if (suffix.empty() || std::filesystem::is_directory(output, ignored)) return;
  throw UsageError(
      fmt::format("this command does not write {} files; its formats are {}, and --format names "
                  "one for any file",
                  suffix, fmt::join(names, ", ")));
}

}  // namespace everypath::cli
