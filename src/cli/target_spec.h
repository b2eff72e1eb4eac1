#pragma once

#include <string>

namespace everypath::cli {

/// A target as it is typed: `[REVISION:]PATH[::NAME]`.
struct TargetSpec {
  std::string revision;
  std::string path;
  std::string name;

  friend bool operator==(const TargetSpec&, const TargetSpec&) = default;
};

/// A colon in the name of a file that exists is part of that name. Throws `UsageError`.
TargetSpec parse_target(const std::string& text);

}  // namespace everypath::cli
