#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/settings.h"

namespace everypath::cli {

/// How a command is called, and what `--help` says of it.
struct Usage {
  Command command;
  std::string_view name;
  std::string_view operands;
  std::size_t target_count;  // 0 for one or more
  std::string_view summary;
  std::string_view examples;
  std::vector<std::string> (*formats)();
};

std::span<const Usage> all_usages();

std::string general_help();
std::string help_for(const Usage& usage);

}  // namespace everypath::cli
