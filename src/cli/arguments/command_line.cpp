#include "cli/arguments/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <utility>

#include "analysis/commands.h"
#include "cli/arguments/config.h"
#include "cli/arguments/flags.h"
#include "cli/arguments/format_choice.h"
#include "cli/arguments/suggest.h"
#include "cli/arguments/usage.h"
#include "cli/io/files.h"
#include "cli/project/revision.h"
#include "cli/project/subproject.h"
#include "cli/project/target_spec.h"
#include "cli/project/walk.h"
#include "support/plural.h"

namespace everypath::cli {
namespace {

struct Arguments {
  std::vector<std::string> targets;
  std::vector<GivenFlag> flags;
  bool asks_for_help = false;
};

/// People come with the habits of CrossHair.
void refuse_word_of_crosshair(const std::string& word) {
  constexpr auto kOurs = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"cover", "`everypath tests`"},
      {"diffbehavior", "`everypath diff`"},
      {"watch", "`everypath check --watch`"},
      {"--per_condition_timeout", "--timeout"},
      {"--per_path_timeout", "--timeout"},
      {"--max_uninteresting_iterations", "--timeout"},
      {"--report_all", "--verbose"},
      {"--analysis_kind", "--only-contracts"},
  });
  for (const auto& [theirs, ours] : kOurs) {
    if (word == theirs)
      throw UsageError(fmt::format("`{}` is CrossHair's; here it is {}", word, ours));
  }
}

const Usage& usage_named(const std::string& name) {
  refuse_word_of_crosshair(name);
  std::vector<std::string> names;
  for (const Usage& usage : all_usages()) {
    if (usage.name == name) return usage;
    names.emplace_back(usage.name);
  }
  if (name.starts_with('-')) {
    throw UsageError(fmt::format("a command must come before `{}`{}", name,
                                 advice(name, {"--help", "--version"}, "see `everypath --help`")));
  }
  std::error_code ignored;
  if (std::filesystem::exists(parse_target(name).path, ignored) && nearest(name, names).empty()) {
    throw UsageError(fmt::format("a command must come first, as in `everypath check {}`", name));
  }
  throw UsageError(fmt::format("unknown command `{}`{}", name, advice(name, names)));
}

[[noreturn]] void reject_flag(const Usage& usage, std::string word) {
  word = word.substr(0, word.find('='));
  refuse_word_of_crosshair(word);
  std::vector<std::string> names;
  for (const Flag& flag : all_flags()) {
    const std::string name = fmt::format("--{}", flag.name);
    if (flag.commands.contains(usage.command)) {
      names.push_back(name);
    } else if (name == word) {
      throw UsageError(fmt::format("`{}` does not take {}", usage.name, word));
    }
  }
  const std::string see_help = fmt::format("see `everypath {} --help`", usage.name);
  throw UsageError(fmt::format("unknown flag `{}`{}", word, advice(word, names, see_help)));
}

Arguments split_arguments(const Usage& usage, std::vector<std::string> words) {
  Arguments arguments;
  CLI::App parser;
  parser.allow_extras();
  parser.set_help_flag();
  parser.add_flag("-h,--help", arguments.asks_for_help);
  for (const Flag& flag : all_flags()) {
    if (!flag.commands.contains(usage.command)) continue;
    const std::string names = flag.spellings();
    CLI::Option* option = flag.is_switch() ? parser.add_flag(names) : parser.add_option(names);
    option->take_all()->trigger_on_parse()->each(
        [&arguments, &flag](const std::string& text) { arguments.flags.push_back({&flag, text}); });
  }

  const auto end_of_flags = std::ranges::find(words, "--");
  std::vector<std::string> reversed(std::make_reverse_iterator(end_of_flags), words.rend());
  try {
    parser.parse(reversed);
  } catch (const CLI::ArgumentMismatch&) {
    // A value can only be missing at the very end.
    throw UsageError(fmt::format("{} needs a value", *std::prev(end_of_flags)));
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  for (const std::string& word : parser.remaining()) {
    if (word.starts_with('-')) reject_flag(usage, word);
    arguments.targets.push_back(word);
  }
  if (end_of_flags != words.end()) {
    arguments.targets.insert(arguments.targets.end(), end_of_flags + 1, words.end());
  }
  return arguments;
}

void apply_flags(Settings& settings) {
  for (const auto& [flag, text] : settings.given) {
    try {
      flag->apply(settings, {text, "."});
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("--{}: {}", flag->name, error.what()));
    }
  }
  settings.options.records_runs = settings.command == Command::kCheck && draws_trees(settings);
}

/// From the working directory, which stands in where nothing marks a root.
std::string project_folder() {
  const std::filesystem::path root = Subproject::root_of(".");
  return std::filesystem::exists(root / "pyproject.toml") && !root.empty()
             ? root.lexically_relative(absolute_path(".")).string()
             : ".";
}

/// Whether the operands of `diff` begin with a revision, and are not two functions.
bool begins_with_revision(const std::vector<std::string>& operands) {
  if (operands.empty()) return false;
  const std::string& first = operands.front();
  std::error_code ignored;
  if (first.find(':') != std::string::npos || is_source_file(first) ||
      std::filesystem::is_regular_file(first, ignored))
    return false;
  const std::array<std::filesystem::path, 2> folders{".", "src"};
  const bool may_be_dotted =
      first.find_first_of("/~^@") == std::string::npos &&
      (first.find('.') != std::string::npos || find_dotted_target(first, folders));
  return operands.size() != 2 || !may_be_dotted || Revision::exists(first, operands[1]);
}

/// In `--changed main`, the word after the flag would be taken for a target.
void refuse_detached_revision(const std::vector<std::string>& words) {
  const auto flag = std::ranges::find(words, "--changed");
  if (flag == words.end() || flag + 1 == words.end()) return;
  const std::string& word = flag[1];
  const std::array<std::filesystem::path, 2> folders{".", "src"};
  std::error_code ignored;
  if (word.starts_with('-') || word.find(':') != std::string::npos ||
      std::filesystem::exists(word, ignored) || find_dotted_target(word, folders) ||
      !Revision::exists(word, "."))
    return;
  throw UsageError(fmt::format("`{0}` is a revision and no target; write --changed={0}", word));
}

Settings settings_for(const Usage& usage, const Arguments& arguments) {
  Settings invoked{
      .command = usage.command, .targets = arguments.targets, .given = arguments.flags};
  std::vector<std::string>& targets = invoked.targets;
  if (usage.command == Command::kLsp) {
    if (!targets.empty()) throw UsageError("`lsp` takes no target: the editor names the files");
    apply_flags(invoked);
    return invoked;
  }
  if (usage.command == Command::kDiff && begins_with_revision(targets)) {
    invoked.revision = targets.front();
    targets.erase(targets.begin());
  }
  if (targets.empty() && (usage.command == Command::kCheck || !invoked.revision.empty())) {
    targets = {project_folder()};
    invoked.takes_project = true;
  }
  const std::size_t count = targets.size();
  if (count == 0 || (!takes_many_targets(invoked) && count != usage.target_count)) {
    throw UsageError(
        fmt::format("expected `everypath {0} {1}`, but got {2}; see "
                    "`everypath {0} --help`",
                    usage.name, usage.operands, counted(count, "target")));
  }
  return settings_at(invoked, parse_target(targets.front()).path);
}

}  // namespace

Settings settings_at(const Settings& invoked, const std::string& path) {
  Settings base{.command = invoked.command,
                .targets = invoked.targets,
                .given = invoked.given,
                .takes_project = invoked.takes_project,
                .revision = invoked.revision};
  base.options.interrupt = invoked.options.interrupt;
  base.options.jobs = invoked.options.jobs;
  if (base.command == Command::kRun) base.options.timeout.reset();
  if (base.takes_project) {
    // A test fails on purpose, or needs its fixtures.
    for (const char* pattern : {"/tests/", "test_*.py", "*_test.py", "conftest.py"})
      base.excludes.emplace_back(pattern, base.targets.front());
  }

  Settings settings = base;
  apply_flags(settings);
  if (!settings.read_config) return settings;
  apply_config(path, base);
  apply_flags(base);
  return base;
}

std::variant<Settings, Information> read_command_line(const std::vector<std::string>& words) {
  if (words.empty()) throw UsageError("a command is missing; see `everypath --help`");
  const std::string& first = words.front();
  if (first == "--version" || first == "-V") {
    return Information{"everypath " EVERYPATH_VERSION "\n"};
  }
  if (first == "--help" || first == "-h" || first == "help") {
    return Information{words.size() > 1 ? help_for(usage_named(words[1])) : general_help()};
  }
  const Usage& usage = usage_named(first);
  const Arguments arguments = split_arguments(usage, {words.begin() + 1, words.end()});
  if (arguments.asks_for_help) return Information{help_for(usage)};
  refuse_detached_revision(words);
  return settings_for(usage, arguments);
}

}  // namespace everypath::cli
