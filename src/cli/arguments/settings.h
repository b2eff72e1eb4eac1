#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/options.h"
#include "cli/arguments/declared_inputs.h"
#include "cli/project/ignore.h"
#include "report/context.h"
#include "transform/transform.h"

namespace everypath::cli {

enum class Command : std::uint8_t {
  kCheck,
  kExplore,
  kRun,
  kTests,
  kDiff,
  kTransform,
  kSelfcheck,
  kLsp
};

/// Part `index` of `count`, counted from 1.
struct Shard {
  std::uint32_t index = 1;
  std::uint32_t count = 1;
};

struct Flag;

/// A flag on the command line, with its value.
struct GivenFlag {
  const Flag* flag = nullptr;
  std::string text;
};

/// All that the command line and the configuration ask for.
struct Settings {
  Command command = Command::kCheck;
  std::vector<std::string> targets;
  std::vector<GivenFlag> given;  // in order; they hold over each project's configuration
  Options options;
  std::string python;  // a version, a path or a command; empty for the project's own
  std::string format;  // empty to go by the suffix of `output`
  std::string output;  // empty for standard output
  std::vector<IgnoreRule> excludes;
  std::vector<DeclaredInputs> declared_inputs;
  std::vector<transform::Step> transformations;
  unsigned jobs = 0;  // 0 for all cores
  Shard shard;
  std::optional<double> budget;  // seconds for the whole run
  bool has_timeout = false;      // whether the user has set it
  bool takes_project = false;    // no target was given
  std::string revision;  // if any, only the functions that a change since then can touch are taken
  std::string baseline;
  bool updates_baseline = false;
  report::Context::Detail detail = report::Context::Detail::kUsual;
  bool strict = false;
  bool wants_high_confidence = false;
  /// Whether a private function is judged by its callers; absent for unless it is named.
  std::optional<bool> heeds_callers;
  bool only_contracts = false;
  bool list = false;
  bool watch = false;
  bool read_config = true;
  bool uses_cache = true;
};

}  // namespace everypath::cli
