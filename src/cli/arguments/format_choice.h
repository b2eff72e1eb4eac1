#pragma once

#include <string>
#include <vector>

#include "cli/arguments/settings.h"
#include "report/formats.h"

namespace everypath::cli {

template <typename Result>
std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const auto& format : report::formats_of<Result>()) names.emplace_back(format.name);
  return names;
}

[[noreturn]] void reject_format(const std::string& name, const std::vector<std::string>& names);
/// Throws `UsageError` if the suffix of `output` asks for another command's format.
void reject_foreign_suffix(const std::string& output, const std::vector<std::string>& names);

/// The format that `--format` names, or else the suffix of `-o`, or else the default.
template <typename Result>
const report::Format<Result>& choose_format(const Settings& settings) {
  const bool is_named = !settings.format.empty();
  for (const auto& format : report::formats_of<Result>()) {
    if (is_named ? format.name == settings.format : settings.output.ends_with(format.suffix)) {
      return format;
    }
  }
  if (is_named) reject_format(settings.format, format_names<Result>());
  reject_foreign_suffix(settings.output, format_names<Result>());
  return report::formats_of<Result>().front();
}

}  // namespace everypath::cli
