#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments/settings.h"
#include "cli/status.h"

namespace everypath::cli {

struct Invocation;

/// How a command is called, what runs it, and what `--help` says of it.
struct Usage {
  Command command;
  std::string_view name;
  Status (*run)(const Invocation&);  // null for the server, which has no targets
  std::string_view operands;
  std::size_t target_count;  // 0 for one or more
  std::string_view summary;
  std::string_view examples;
  std::vector<std::string> (*formats)();
};

std::span<const Usage> all_usages();
const Usage& usage_of(Command command);
inline bool takes_many_targets(const Settings& settings) {
  return usage_of(settings.command).target_count == 0 || !settings.revision.empty();
}

std::string general_help();
std::string help_for(const Usage& usage);

}  // namespace everypath::cli
