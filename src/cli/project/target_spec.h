#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace everypath::cli {

/// A target as it is typed: `[REVISION:]PATH[::NAME]` or `PATH:LINE`.
struct TargetSpec {
  std::string revision;
  std::string path;
  std::string name;
  std::uint32_t line = 0;

  friend bool operator==(const TargetSpec&, const TargetSpec&) = default;
};

/// A colon in the name of a file that exists is part of that name. Throws `UsageError`.
TargetSpec parse_target(const std::string& text);
/// What a name such as `shop.cart.total` means in the first of the folders that has its module.
std::optional<TargetSpec> find_dotted_target(const std::string& name,
                                             std::span<const std::filesystem::path> folders);

}  // namespace everypath::cli
