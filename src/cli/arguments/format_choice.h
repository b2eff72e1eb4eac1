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
/// Throws `UsageError` if `output`, which asks for none of the formats, is a file with a suffix.
void reject_suffix(const std::string& output, const std::vector<std::string>& names);

template <typename Result>
bool asks_for(const Settings& settings, const report::Format<Result>& format) {
  return settings.format.empty() ? settings.output.ends_with(format.suffix)
                                 : format.name == settings.format;
}

/// Whether the settings ask `check` for a report with trees and runs.
bool draws_trees(const Settings& settings);

/// The format that `--format` names, or else the suffix of `-o`, or else the default.
template <typename Result>
const report::Format<Result>& choose_format(const Settings& settings) {
  for (const auto& format : report::formats_of<Result>()) {
    if (asks_for(settings, format)) return format;
  }
  if (!settings.format.empty()) reject_format(settings.format, format_names<Result>());
  reject_suffix(settings.output, format_names<Result>());
  return report::formats_of<Result>().front();
}

}  // namespace everypath::cli
