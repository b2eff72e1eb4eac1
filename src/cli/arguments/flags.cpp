#include "cli/arguments/flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <system_error>
#include <vector>

#include "analysis/commands.h"
#include "cli/arguments/suggest.h"
#include "environment/discovery.h"

namespace everypath::cli {
namespace {

template <typename Integer>
Integer whole_number(std::string_view text, Integer least = 0,
                     Integer most = std::numeric_limits<Integer>::max()) {
  Integer number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < least || number > most) {
    throw UsageError(fmt::format("`{}` is not a whole number from {} to {}", text, least, most));
  }
  return number;
}

double positive_seconds(const std::string& text) {
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (end != text.c_str() + text.size() || std::isnan(seconds) || seconds <= 0) {
    throw UsageError(fmt::format("`{}` is not a number of seconds above 0", text));
  }
  return seconds;
}

/// The enumerator at the position of `text` among `words`.
template <typename Enum>
Enum one_of(const std::string& text, const std::vector<std::string>& words) {
  const auto found = std::ranges::find(words, text);
  if (found == words.end()) {
    throw UsageError(fmt::format("`{}` is not a choice{}", text, advice(text, words)));
  }
  return static_cast<Enum>(found - words.begin());
}

bool is_on(const FlagValue& value) { return one_of<bool>(value.text, {"false", "true"}); }

std::string without_spaces_around(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(' ') + 1));
}

/// Reads `NAME=TEXT` or `NAME:TEXT`. A later one for the same name wins.
void add_binding(result::Bindings& bindings, std::string_view text, char separator,
                 std::string_view example) {
  const std::size_t split = text.find(separator);
  result::Binding binding{without_spaces_around(text.substr(0, split)), ""};
  if (split != std::string_view::npos) binding.text = without_spaces_around(text.substr(split + 1));
  if (binding.name.empty() || binding.text.empty()) {
    throw UsageError(fmt::format("`{}` should look like {}", text, example));
  }
  std::erase_if(bindings, [&](const result::Binding& old) { return old.name == binding.name; });
  bindings.push_back(binding);
}

Shard shard_of(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw UsageError(fmt::format("`{}` should look like 2/4", text));
  }
  const auto count = whole_number<std::uint32_t>(text.substr(slash + 1), 1);
  return {whole_number<std::uint32_t>(text.substr(0, slash), 1, count), count};
}

void switch_off_decider(Options::Deciders& deciders, const std::string& name) {
  const std::vector<bool*> switches{&deciders.bounds, &deciders.differences, &deciders.model,
                                    &deciders.slices, &deciders.cache};
  *switches.at(one_of<std::size_t>(name, {"bounds", "differences", "model", "slices", "cache"})) =
      false;
}

void choose_python(Settings& settings, const FlagValue& value) {
  if (value.text.empty()) throw UsageError("name a version such as 3.12, or a path");
  const std::filesystem::path path = value.folder / value.text;
  std::error_code ignored;
  const bool is_path =
      value.text.find('/') != std::string::npos || std::filesystem::exists(path, ignored);
  settings.python = is_path && !environment::names_version(value.text) ? path.string() : value.text;
}

void choose_revision(Settings& settings, const FlagValue& value) {
  settings.revision = value.text == "true" ? "HEAD" : value.text == "false" ? "" : value.text;
}

template <transform::Step kStep>
void add_transformation(Settings& settings, const FlagValue& value) {
  if (is_on(value)) settings.transformations.push_back(kStep);
}

template <report::Context::Detail kDetail>
void choose_detail(Settings& settings, const FlagValue& value) {
  settings.detail = is_on(value) ? kDetail : report::Context::Detail::kUsual;
}

using enum Command;
using enum Flag::Scope;
using Value = const FlagValue&;

constexpr CommandSet kAll{kCheck, kExplore, kRun, kTests, kDiff, kTransform, kSelfcheck};
constexpr CommandSet kAnalysing{kCheck, kExplore, kRun, kTests, kDiff, kSelfcheck};
constexpr CommandSet kSearching{kCheck, kExplore, kTests, kDiff, kSelfcheck};
constexpr CommandSet kBatches{kCheck, kTests};
constexpr unsigned kMostJobs = 1024;

// clang-format off
constexpr Flag kFlags[] = {
    {"input", "NAME:TYPE...", kAll, kCommandLine,
     "Declare a symbolic input; TYPE is an annotation",
     [](Settings& s, Value v) { add_binding(s.options.inputs, v.text, ':', "items:list[int]"); }},
    {"arg", "NAME=LITERAL...", kAnalysing, kCommandLine,
     "The input of `run`; the first input of a concolic search",
     [](Settings& s, Value v) { add_binding(s.options.arguments, v.text, '=', "n=3"); }},
    {"choice", "LITERAL...", {kRun}, kCommandLine,
     "The value that the next `havoc` takes",
     [](Settings& s, Value v) {
       if (v.text.empty()) throw UsageError("the literal is empty");
       s.options.choices.push_back(v.text);
     }},
    {"at", "NAME=LITERAL...", {kExplore}, kCommandLine,
     "Mark the path that this input takes, with its values",
     [](Settings& s, Value v) { add_binding(s.options.at, v.text, '=', "n=3"); }},
    {"python", "VERSION|PATH", kAnalysing.with(kLsp), kAlsoConfig,
     "The interpreter whose rules and libraries count (the project's own)",
     choose_python},
    {"timeout", "SECONDS", kAll.with(kLsp), kAlsoConfig,
     "Time for each function (3; none for `run`)",
     [](Settings& s, Value v) {
       s.options.timeout = positive_seconds(v.text);
       s.has_timeout = true;
     }},
    {"budget", "SECONDS", {kCheck}, kAlsoConfig,
     "Time for the whole run, spent where it still finds new code",
     [](Settings& s, Value v) { s.budget = positive_seconds(v.text); }},
    {"memory", "MB", kAll.with(kLsp), kAlsoConfig,
     "Memory for each function (2048)",
     [](Settings& s, Value v) {
       s.options.memory_bytes = std::size_t{whole_number<std::uint32_t>(v.text, 1)} << 20;
     }},
    {"unroll", "N", kSearching, kAlsoConfig,
     "Forking rounds of a loop or recursion (8; `check` and `diff` deepen)",
     [](Settings& s, Value v) { s.options.unroll = whole_number<std::uint32_t>(v.text); }},
    {"max-forks", "N", kSearching, kAlsoConfig,
     "Cut a path at its fork N + 1",
     [](Settings& s, Value v) { s.options.max_forks = whole_number<std::uint32_t>(v.text); }},
    {"max-nodes", "N", {kCheck, kExplore}, kAlsoConfig,
     "Cut a tree at N nodes (200 in the HTML report of `check`)",
     [](Settings& s, Value v) { s.options.max_nodes = whole_number<std::uint32_t>(v.text, 1); }},
    {"search", "dfs|bfs|random|coverage", {kExplore}, kCommandLine,
     "The order in which the tree grows, which its nodes then show",
     [](Settings& s, Value v) {
       s.options.order = one_of<Options::Order>(v.text, {"dfs", "bfs", "random", "coverage"});
     }},
    {"merge", "", {kExplore}, kCommandLine,
     "Merge states where their paths join",
     [](Settings& s, Value v) { s.options.merges_tree = is_on(v); }},
    {"mode", "symbolic|concolic", kSearching, kAlsoConfig,
     "Fork at each branch, or follow one input at a time",
     [](Settings& s, Value v) {
       s.options.mode = one_of<Options::Mode>(v.text, {"symbolic", "concolic"});
     }},
    {"nonlinear", "solve|concretize", kSearching, kAlsoConfig,
     "What concolic mode does with a product of two symbols",
     [](Settings& s, Value v) {
       s.options.nonlinear = one_of<Options::Nonlinear>(v.text, {"solve", "concretize"});
     }},
    {"calls", "inline|opaque|contract", kSearching, kAlsoConfig,
     "Step into a call, over it, or use its contract",
     [](Settings& s, Value v) {
       s.options.calls = one_of<Options::Calls>(v.text, {"inline", "opaque", "contract"});
     }},
    {"loops", "unroll|invariant", kSearching, kAlsoConfig,
     "Unroll loops, or abstract them by written or inferred invariants",
     [](Settings& s, Value v) {
       s.options.loops = one_of<Options::Loops>(v.text, {"unroll", "invariant"});
     }},
    {"leading-asserts", "check|assume", kAnalysing, kAlsoConfig,
     "Whether the asserts that open a function are preconditions",
     [](Settings& s, Value v) {
       s.options.leading_asserts = one_of<Options::LeadingAsserts>(v.text, {"check", "assume"});
     }},
    {"no-infer", "", {kCheck, kExplore, kTests, kDiff, kSelfcheck, kTransform}, kAlsoConfig,
     "Use written invariants and contracts only",
     [](Settings& s, Value v) { s.options.infer = !is_on(v); }},
    {"no-merge", "", kSearching, kAlsoConfig,
     "Never merge paths where they join",
     [](Settings& s, Value v) { s.options.merge = !is_on(v); }},
    {"no-decider", "NAME...", kSearching, kAlsoConfig,
     "Skip bounds, differences, model, slices or cache before Z3",
     [](Settings& s, Value v) { switch_off_decider(s.options.deciders, v.text); }},
    {"show-infeasible", "", {kExplore}, kAlsoConfig,
     "Keep unsatisfiable branches as leaves",
     [](Settings& s, Value v) { s.options.show_infeasible = is_on(v); }},
    {"compact", "", {kExplore}, kCommandLine,
     "In a picture, one box for statements in a row, and no stores",
     choose_detail<report::Context::Detail::kCompact>},
    {"loop-scopes", "", {kTransform}, kCommandLine,
     "Turn each loop with an invariant into a loop scope",
     add_transformation<transform::Step::kLoopScopes>},
    {"cut-loops", "", {kTransform}, kCommandLine,
     "The same with `if` and `assume False` in place of the scope",
     add_transformation<transform::Step::kCutLoops>},
    {"method-frames", "", {kTransform}, kCommandLine,
     "Turn each call into a method frame with the callee's body",
     add_transformation<transform::Step::kMethodFrames>},
    {"contracts", "", {kTransform}, kCommandLine,
     "Replace each call by the callee's contract",
     add_transformation<transform::Step::kContracts>},
    {"strict", "", kAnalysing, kAlsoConfig,
     "Exit with 3 where the answer is inconclusive",
     [](Settings& s, Value v) { s.strict = is_on(v); }},
    {"confidence", "high|low", {kCheck, kLsp}, kAlsoConfig,
     "The least confidence that is reported (low)",
     [](Settings& s, Value v) { s.wants_high_confidence = one_of<bool>(v.text, {"low", "high"}); }},
    {"private", "callers|inputs", {kCheck}, kAlsoConfig,
     "Judge a private function by its callers (unless named), or on all inputs",
     [](Settings& s, Value v) { s.heeds_callers = one_of<bool>(v.text, {"inputs", "callers"}); }},
    {"changed", "[=REVISION]", {kCheck}, kCommandLine,
     "Only what a change since then can touch, and only new findings (HEAD)",
     choose_revision},
    {"baseline", "FILE", {kCheck}, kAlsoConfig,
     "The findings listed there do not fail the run",
     [](Settings& s, Value v) { s.baseline = (v.folder / v.text).lexically_normal(); }},
    {"update-baseline", "", {kCheck}, kCommandLine,
     "Write this run's findings to the baseline",
     [](Settings& s, Value v) { s.updates_baseline = is_on(v); }},
    {"only-contracts", "", kBatches, kAlsoConfig,
     "Take only functions with a contract, invariant or assert",
     [](Settings& s, Value v) { s.only_contracts = is_on(v); }},
    {"exclude", "PATTERN...", {kCheck, kTests, kDiff}, kAlsoConfig,
     "In folders, skip what matches this .gitignore pattern",
     [](Settings& s, Value v) { s.excludes.emplace_back(v.text, v.folder); }},
    {"jobs", "N", kAnalysing.with(kLsp), kAlsoConfig,
     "Worker processes (all cores)",
     [](Settings& s, Value v) { s.jobs = whole_number<unsigned>(v.text, 1, kMostJobs); }},
    {"shard", "K/N", {kCheck, kTests, kDiff}, kCommandLine,
     "Take part K of the functions, out of N parts",
     [](Settings& s, Value v) { s.shard = shard_of(v.text); }},
    {"list", "", {kCheck}, kCommandLine,
     "Name the functions, and analyse none",
     [](Settings& s, Value v) { s.list = is_on(v); }},
    {"seed", "N", kAnalysing, kAlsoConfig,
     "The seed of all random choices (0)",
     [](Settings& s, Value v) { s.options.seed = whole_number<std::uint64_t>(v.text); }},
    {"format", "FORMAT", kAnalysing, kCommandLine,
     "One of the formats below (by the suffix of -o, else the first)",
     [](Settings& s, Value v) { s.format = v.text; }},
    {"output", "FILE", kAll, kCommandLine,
     "Write to FILE, replacing it in one step",
     [](Settings& s, Value v) {
       if (v.text.empty()) throw UsageError("the file name is empty");
       s.output = v.text == "-" ? "" : v.text;
     }},
    {"quiet", "", {kCheck}, kAlsoConfig,
     "Print the findings alone",
     choose_detail<report::Context::Detail::kQuiet>},
    {"verbose", "", {kCheck}, kAlsoConfig,
     "List every function, however many there are",
     choose_detail<report::Context::Detail::kVerbose>},
    {"watch", "", kAll, kCommandLine,
     "Run again whenever a file changes",
     [](Settings& s, Value v) { s.watch = is_on(v); }},
    {"no-cache", "", kAll.with(kLsp), kAlsoConfig,
     "Neither read nor write .everypath_cache/",
     [](Settings& s, Value v) { s.uses_cache = !is_on(v); }},
    {"stdio", "", {kLsp}, kCommandLine,
     "Changes nothing; some editors pass it",
     [](Settings&, Value) {}},
    {"no-config", "", kAll.with(kLsp), kCommandLine,
     "Do not read [tool.everypath] in pyproject.toml",
     [](Settings& s, Value v) { s.read_config = !is_on(v); }},
};
// clang-format on

}  // namespace

std::span<const Flag> all_flags() { return kFlags; }

}  // namespace everypath::cli
