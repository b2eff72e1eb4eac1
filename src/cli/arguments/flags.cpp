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
#include "environment/files.h"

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

/// Reads `NAME=TEXT` or `NAME:TEXT`. A later one for the same name wins.
void add_binding(result::Bindings& bindings, std::string_view text, char separator,
                 std::string_view example) {
  const std::size_t split = text.find(separator);
  result::Binding binding{std::string(environment::trimmed(text.substr(0, split))), ""};
  if (split != std::string_view::npos) binding.text = environment::trimmed(text.substr(split + 1));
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
using enum Flag::Topic;
using Value = const FlagValue&;

constexpr CommandSet kAll{kCheck, kExplore, kRun, kTests, kDiff, kTransform, kSelfcheck};
constexpr CommandSet kAnalysing{kCheck, kExplore, kRun, kTests, kDiff, kSelfcheck};
constexpr CommandSet kSearching{kCheck, kExplore, kTests, kDiff, kSelfcheck};
constexpr CommandSet kBatches{kCheck, kTests};
constexpr unsigned kMostJobs = 1024;

// clang-format off
constexpr Flag kFlags[] = {
    {"changed", "[=REVISION]", {kCheck}, kCommandLine, kFunctions,
     "Only the findings that are new since that git revision (HEAD)",
     choose_revision},
    {"exclude", "PATTERN...", {kCheck, kTests, kDiff}, kAlsoConfig, kFunctions,
     "In folders, skip what matches this .gitignore pattern",
     [](Settings& s, Value v) { s.excludes.emplace_back(v.text, v.folder); }},
    {"only-contracts", "", kBatches, kAlsoConfig, kFunctions,
     "Take only functions with a contract, invariant or assert",
     [](Settings& s, Value v) { s.only_contracts = is_on(v); }},
    {"shard", "K/N", {kCheck, kTests, kDiff}, kCommandLine, kFunctions,
     "Take part K of the functions, out of N parts",
     [](Settings& s, Value v) { s.shard = shard_of(v.text); }},
    {"list", "", {kCheck}, kCommandLine, kFunctions,
     "Name the functions, and analyse none",
     [](Settings& s, Value v) { s.list = is_on(v); }},

    {"input", "NAME:TYPE...", kAll, kCommandLine, kInputs,
     "Give a parameter this type, in place of its annotation",
     [](Settings& s, Value v) { add_binding(s.options.inputs, v.text, ':', "items:list[int]"); }},
    {"arg", "NAME=LITERAL...", kAnalysing, kCommandLine, kInputs,
     "The input of `run`; the first input of a concolic search",
     [](Settings& s, Value v) { add_binding(s.options.arguments, v.text, '=', "n=3"); }},
    {"choice", "LITERAL...", {kRun}, kCommandLine, kInputs,
     "The value that the next `havoc` takes",
     [](Settings& s, Value v) {
       if (v.text.empty()) throw UsageError("the literal is empty");
       s.options.choices.push_back(v.text);
     }},
    {"at", "NAME=LITERAL...", {kExplore}, kCommandLine, kInputs,
     "Mark the path that this input takes, with its values",
     [](Settings& s, Value v) { add_binding(s.options.at, v.text, '=', "n=3"); }},
    {"leading-asserts", "check|assume", kAnalysing, kAlsoConfig, kInputs,
     "Whether the asserts that open a function are preconditions",
     [](Settings& s, Value v) {
       s.options.leading_asserts = one_of<Options::LeadingAsserts>(v.text, {"check", "assume"});
     }},
    {"python", "VERSION|PATH", kAnalysing.with(kLsp), kAlsoConfig, kInputs,
     "The interpreter whose rules and libraries count (the project's own)",
     choose_python},

    {"loop-scopes", "", {kTransform}, kCommandLine, kRewrites,
     "Turn each loop with an invariant into a loop scope",
     add_transformation<transform::Step::kLoopScopes>},
    {"cut-loops", "", {kTransform}, kCommandLine, kRewrites,
     "The same with `if` and `assume False` in place of the scope",
     add_transformation<transform::Step::kCutLoops>},
    {"method-frames", "", {kTransform}, kCommandLine, kRewrites,
     "Turn each call into a method frame with the callee's body",
     add_transformation<transform::Step::kMethodFrames>},
    {"contracts", "", {kTransform}, kCommandLine, kRewrites,
     "Replace each call by the callee's contract",
     add_transformation<transform::Step::kContracts>},

    {"confidence", "high|low", {kCheck, kLsp}, kAlsoConfig, kFindings,
     "With `high`, hide the findings of low confidence (low)",
     [](Settings& s, Value v) { s.wants_high_confidence = one_of<bool>(v.text, {"low", "high"}); }},
    {"private", "callers|inputs", {kCheck}, kAlsoConfig, kFindings,
     "Judge a private function by its callers (unless named), or on all inputs",
     [](Settings& s, Value v) { s.heeds_callers = one_of<bool>(v.text, {"inputs", "callers"}); }},
    {"baseline", "FILE", {kCheck}, kAlsoConfig, kFindings,
     "The findings listed there do not fail the run",
     [](Settings& s, Value v) { s.baseline = (v.folder / v.text).lexically_normal(); }},
    {"update-baseline", "", {kCheck}, kCommandLine, kFindings,
     "Write this run's findings to the baseline",
     [](Settings& s, Value v) { s.updates_baseline = is_on(v); }},
    {"strict", "", kAnalysing, kAlsoConfig, kFindings,
     "Exit with 3 where the answer is inconclusive, such as `unknown`",
     [](Settings& s, Value v) { s.strict = is_on(v); }},

    {"timeout", "SECONDS", kAll.with(kLsp), kAlsoConfig, kLimits,
     "Time for each function (3; none for `run`)",
     [](Settings& s, Value v) {
       s.options.timeout = positive_seconds(v.text);
       s.has_timeout = true;
     }},
    {"budget", "SECONDS", {kCheck}, kAlsoConfig, kLimits,
     "Time for the whole run, spent where it still finds new code",
     [](Settings& s, Value v) { s.budget = positive_seconds(v.text); }},
    {"memory", "MB", kAll.with(kLsp), kAlsoConfig, kLimits,
     "Memory for each function (2048)",
     [](Settings& s, Value v) {
       s.options.memory_bytes = std::size_t{whole_number<std::uint32_t>(v.text, 1)} << 20;
     }},
    {"jobs", "N", kAnalysing.with(kLsp), kAlsoConfig, kLimits,
     "Worker processes (all cores)",
     [](Settings& s, Value v) { s.jobs = whole_number<unsigned>(v.text, 1, kMostJobs); }, "-j"},

    {"format", "FORMAT", kAnalysing, kCommandLine, kOutput,
     "One of the formats below (by the suffix of -o, else the first)",
     [](Settings& s, Value v) { s.format = v.text; }},
    {"output", "FILE", kAll, kCommandLine, kOutput,
     "Write to FILE, replacing it in one step",
     [](Settings& s, Value v) {
       if (v.text.empty()) throw UsageError("the file name is empty");
       s.output = v.text == "-" ? "" : v.text;
     }, "-o"},
    {"quiet", "", {kCheck}, kAlsoConfig, kOutput,
     "Print the findings alone",
     choose_detail<report::Context::Detail::kQuiet>, "-q"},
    {"verbose", "", {kCheck}, kAlsoConfig, kOutput,
     "List every function, however many there are",
     choose_detail<report::Context::Detail::kVerbose>, "-v"},
    {"compact", "", {kExplore}, kCommandLine, kOutput,
     "In a picture, one box for statements in a row, and no stores",
     choose_detail<report::Context::Detail::kCompact>},
    {"show-infeasible", "", {kExplore}, kAlsoConfig, kOutput,
     "Keep unsatisfiable branches as leaves",
     [](Settings& s, Value v) { s.options.show_infeasible = is_on(v); }},

    {"unroll", "N", kSearching, kAlsoConfig, kSearch,
     "Forking rounds of a loop or recursion (8; `check` and `diff` deepen)",
     [](Settings& s, Value v) { s.options.unroll = whole_number<std::uint32_t>(v.text); }},
    {"max-forks", "N", kSearching, kAlsoConfig, kSearch,
     "Cut a path at its fork N + 1",
     [](Settings& s, Value v) { s.options.max_forks = whole_number<std::uint32_t>(v.text); }},
    {"max-nodes", "N", {kCheck, kExplore}, kAlsoConfig, kSearch,
     "Cut a tree at N nodes (200 in the HTML report of `check`)",
     [](Settings& s, Value v) { s.options.max_nodes = whole_number<std::uint32_t>(v.text, 1); }},
    {"search", "dfs|bfs|random|coverage", {kExplore}, kCommandLine, kSearch,
     "The order in which the tree grows, which its nodes then show",
     [](Settings& s, Value v) {
       s.options.order = one_of<Options::Order>(v.text, {"dfs", "bfs", "random", "coverage"});
     }},
    {"merge", "", {kExplore}, kCommandLine, kSearch,
     "Merge states where their paths join",
     [](Settings& s, Value v) { s.options.merges_tree = is_on(v); }},
    {"mode", "symbolic|concolic", kSearching, kAlsoConfig, kSearch,
     "Fork at each branch, or follow one input at a time",
     [](Settings& s, Value v) {
       s.options.mode = one_of<Options::Mode>(v.text, {"symbolic", "concolic"});
     }},
    {"nonlinear", "solve|concretize", kSearching, kAlsoConfig, kSearch,
     "What concolic mode does with a product of two symbols",
     [](Settings& s, Value v) {
       s.options.nonlinear = one_of<Options::Nonlinear>(v.text, {"solve", "concretize"});
     }},
    {"calls", "inline|opaque|contract", kSearching, kAlsoConfig, kSearch,
     "Step into a call, over it, or use its contract",
     [](Settings& s, Value v) {
       s.options.calls = one_of<Options::Calls>(v.text, {"inline", "opaque", "contract"});
     }},
    {"loops", "unroll|invariant", kSearching, kAlsoConfig, kSearch,
     "Unroll loops, or abstract them by written or inferred invariants",
     [](Settings& s, Value v) {
       s.options.loops = one_of<Options::Loops>(v.text, {"unroll", "invariant"});
     }},
    {"no-infer", "", {kCheck, kExplore, kTests, kDiff, kSelfcheck, kTransform}, kAlsoConfig, kSearch,
     "Use written invariants and contracts only",
     [](Settings& s, Value v) { s.options.infer = !is_on(v); }},
    {"no-merge", "", kSearching, kAlsoConfig, kSearch,
     "Never merge paths where they join",
     [](Settings& s, Value v) { s.options.merge = !is_on(v); }},
    {"no-decider", "NAME...", kSearching, kAlsoConfig, kSearch,
     "Skip bounds, differences, model, slices or cache before Z3",
     [](Settings& s, Value v) { switch_off_decider(s.options.deciders, v.text); }},
    {"seed", "N", kAnalysing, kAlsoConfig, kSearch,
     "The seed of all random choices (0)",
     [](Settings& s, Value v) { s.options.seed = whole_number<std::uint64_t>(v.text); }},

    {"watch", "", kAll, kCommandLine, kOther,
     "Run again whenever a file changes",
     [](Settings& s, Value v) { s.watch = is_on(v); }},
    {"no-cache", "", kAll.with(kLsp), kAlsoConfig, kOther,
     "Neither read nor write .everypath_cache/",
     [](Settings& s, Value v) { s.uses_cache = !is_on(v); }},
    {"no-config", "", kAll.with(kLsp), kCommandLine, kOther,
     "Do not read [tool.everypath] in pyproject.toml",
     [](Settings& s, Value v) { s.read_config = !is_on(v); }},
    {"stdio", "", {kLsp}, kCommandLine, kOther,
     "Changes nothing; some editors pass it",
     [](Settings&, Value) {}},
};
// clang-format on

}  // namespace

std::string Flag::spellings() const {
  return fmt::format("{}{}--{}", short_form, short_form.empty() ? "" : ", ", name);
}

std::span<const Flag> all_flags() { return kFlags; }

}  // namespace everypath::cli
