#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "cli/arguments/settings.h"

namespace everypath::cli {

class CommandSet {
 public:
  constexpr CommandSet(std::initializer_list<Command> commands) {
    for (const Command command : commands) bits_ |= 1U << static_cast<unsigned>(command);
  }
  [[nodiscard]] constexpr CommandSet with(Command command) const {
    CommandSet more{command};
    more.bits_ |= bits_;
    return more;
  }
  [[nodiscard]] constexpr bool contains(Command command) const {
    return (bits_ >> static_cast<unsigned>(command) & 1U) != 0;
  }

 private:
  unsigned bits_ = 0;
};

/// What a flag is set to.
struct FlagValue {
  std::string text;              // "true" or "false" for a switch
  std::filesystem::path folder;  // what a path in it is relative to
};

/// One row of the table that the command line, `--help` and pyproject.toml all follow.
struct Flag {
  enum class Scope : std::uint8_t { kAlsoConfig, kCommandLine };
  /// The headings of `--help`, in their order.
  enum class Topic : std::uint8_t {
    kFunctions,
    kInputs,
    kRewrites,
    kFindings,
    kLimits,
    kOutput,
    kSearch,
    kOther,
  };

  std::string_view name;         // without the dashes
  std::string_view placeholder;  // of its value; empty for a switch; "..." if it adds up
  CommandSet commands;
  Scope scope;
  Topic topic;
  std::string_view help;
  /// Throws `UsageError` with what is wrong with the value.
  void (*apply)(Settings&, const FlagValue&);
  std::string_view short_form{};  // with its dash

  /// Such as "-o, --output".
  [[nodiscard]] std::string spellings() const;
  /// Whether it can stand without a value.
  [[nodiscard]] bool is_switch() const {
    return placeholder.empty() || placeholder.starts_with("[=");
  }
  [[nodiscard]] bool is_repeatable() const { return placeholder.ends_with("..."); }
};

std::span<const Flag> all_flags();

}  // namespace everypath::cli
