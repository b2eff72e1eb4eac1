#include "cli/project/target_spec.h"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>
#include <system_error>

#include "analysis/commands.h"
#include "cli/project/walk.h"

namespace everypath::cli {

TargetSpec parse_target(const std::string& text) {
  const auto exists = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
  };
  TargetSpec spec{.path = text};
  if (const auto split = text.rfind(':'); split != std::string::npos && !exists(text)) {
    const auto [end, error] =
        std::from_chars(text.data() + split + 1, text.data() + text.size(), spec.line);
    const std::string file = text.substr(0, split);
    if (error == std::errc() && end == text.data() + text.size() && spec.line > 0 &&
        is_source_file(file))
      return {.path = file, .line = spec.line};
    spec.line = 0;
  }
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

std::optional<TargetSpec> find_dotted_target(const std::string& name,
                                             std::span<const std::filesystem::path> folders) {
  if (name.find('/') != std::string::npos || name.starts_with('.') || is_source_file(name))
    return std::nullopt;
  std::error_code ignored;
  for (std::filesystem::path module : folders) {
    std::string_view rest = name;
    const auto next = [&] { return std::string(rest.substr(0, rest.find('.'))); };
    const auto descend = [&](const std::string& entry) {
      module /= entry;
      rest.remove_prefix(std::min(rest.size(), next().size() + 1));
    };
    while (!rest.empty() && std::filesystem::is_directory(module / next(), ignored))
      descend(next());
    if (!rest.empty() && std::filesystem::exists(module / (next() + ".py"), ignored))
      descend(next() + ".py");
    if (rest.size() == name.size()) continue;
    if (!rest.empty() && module.extension() != ".py") module /= "__init__.py";
    return TargetSpec{.path = module.lexically_normal(), .name = std::string(rest)};
  }
  return std::nullopt;
}

}  // namespace everypath::cli
