#include "cli/target_spec.h"

#include <fmt/format.h>

#include <filesystem>
#include <system_error>

#include "analysis/commands.h"
#include "cli/walk.h"

namespace everypath::cli {

TargetSpec parse_target(const std::string& text) {
  const auto exists = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
  };
  TargetSpec spec{.path = text};
  bool is_complete = true;
  if (const auto split = text.rfind("::"); split != std::string::npos && !exists(text)) {
    spec = {.path = text.substr(0, split), .name = text.substr(split + 2)};
    is_complete = !spec.name.empty();
  }
  if (const auto split = spec.path.find(':'); split != std::string::npos && !exists(spec.path)) {
    spec.revision = spec.path.substr(0, split);
    spec.path.erase(0, split + 1);
    // `shop.py:total` lacks a colon, and names no revision.
    const bool is_slip = is_source_file(spec.revision) && exists(spec.revision);
    is_complete = is_complete && !is_slip && !spec.revision.empty() && !spec.path.starts_with(':');
  }
  if (!is_complete || spec.path.empty()) {
    throw UsageError(fmt::format(
        "`{}` is no target: write a folder, FILE, FILE::function or FILE::Class.method", text));
  }
  return spec;
}

}  // namespace everypath::cli
