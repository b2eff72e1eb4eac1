#include "cli/arguments/usage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include "cli/arguments/flags.h"
#include "cli/arguments/format_choice.h"
#include "cli/commands/runners.h"

namespace everypath::cli {
namespace {

constexpr Usage kUsages[] = {
    {Command::kCheck, "check", check_command, "[TARGET...]", 0,
     "For each function, find a failing input or prove that there is none",
     R"(  everypath check --budget 600
  everypath check src/ --confidence high
  everypath check --changed=origin/main
  everypath check shop.py::position --timeout 30
  everypath check untyped.py::mean --input 'values:list[int]'
  everypath check . --only-contracts --shard 1/4 -o findings.sarif
)",
     format_names<result::CheckBatch>},
    {Command::kExplore, "explore", explore_command, "TARGET", 1,
     "Show the symbolic execution tree, with path conditions and stores",
     R"(  everypath explore shop.py::position --unroll 2
  everypath explore shop.py::position -o tree.html
  everypath explore shop.py::position --at wanted=3 --at 'items=[1, 3]' -o tree.svg
  everypath explore shop.py::share --search bfs --compact -o tree.pdf
  everypath explore average.simpl --mode concolic --arg total=6 --arg first=1
)",
     format_names<result::Tree>},
    {Command::kRun, "run", run_command, "TARGET...", 0,
     "Make one concrete run, or one of each function of several targets",
     R"(  everypath run shop.py::position --arg wanted=3 --arg 'items=[1, 3]'
  everypath run countdown.minipy --arg fuel=10 --choice 2
)",
     format_names<result::Run>},
    {Command::kTests, "tests", tests_command, "TARGET...", 0,
     "Write pytest tests that cover each path and catch small faults",
     R"(  everypath tests src/shop -o tests/generated/
  everypath tests shop.py -o tests/test_shop.py
  everypath tests power.simpl
)",
     format_names<result::TestsBatch>},
    {Command::kDiff, "diff", diff_command, "TARGET TARGET | REVISION [TARGET...]", 2,
     "Compare two functions, or all that changed since a git revision",
     R"(  everypath diff shop.py::total shop.py::fast_total
  everypath diff HEAD:shop.py::total shop.py::total
  everypath diff origin/main src/ -o review.md
)",
     format_names<result::Review>},
    {Command::kTransform, "transform", transform_command, "FILE", 1,
     "Print the program with loop scopes, method frames or contracts",
     R"(  everypath transform sum.minipy --loop-scopes
  everypath transform shop.py --contracts --method-frames -o shop.minipy
)",
     nullptr},
    {Command::kSelfcheck, "selfcheck", selfcheck_command, "TARGET", 1,
     "Test against concrete runs whether a tree is exhaustive and precise",
     R"(  everypath selfcheck shop.py::position --unroll 3
  everypath selfcheck sum.minipy --loops invariant
)",
     format_names<result::Selfcheck>},
    {Command::kLsp, "lsp", nullptr, "", 0,
     "Serve an editor: a language server on standard input and output",
     "  everypath lsp --jobs 2\n", nullptr},
};

std::string help_line(const Flag& flag) {
  constexpr std::size_t kHelpColumn = 28;
  std::string_view placeholder = flag.placeholder;
  if (flag.is_repeatable()) placeholder.remove_suffix(std::string_view("...").size());
  std::string head =
      fmt::format("  {}{}{}", flag.spellings(), flag.is_switch() ? "" : " ", placeholder);
  if (head.size() >= kHelpColumn) head += fmt::format("\n{:{}}", "", kHelpColumn);
  return fmt::format("{:{}}{}{}\n", head, kHelpColumn, flag.help,
                     flag.is_repeatable() ? " (repeatable)" : "");
}

std::string flags_by_topic(Command command) {
  constexpr std::array kHeadings{"Which functions", "Inputs",     "Rewrites, in the order given",
                                 "What counts",     "Limits",     "Output",
                                 "The search",      "Other flags"};
  std::map<Flag::Topic, std::string> lines;
  for (const Flag& flag : all_flags()) {
    if (flag.commands.contains(command)) lines[flag.topic] += help_line(flag);
  }
  std::string text;
  for (const auto& [topic, flags] : lines)
    text += fmt::format("\n{}:\n{}", kHeadings.at(static_cast<std::size_t>(topic)), flags);
  return text;
}

}  // namespace

std::span<const Usage> all_usages() { return kUsages; }

const Usage& usage_of(Command command) {
  const auto* found = std::ranges::find(kUsages, command, &Usage::command);
  if (found == std::ranges::end(kUsages)) throw std::logic_error("a command has no usage");
  return *found;
}

std::string general_help() {
  std::string commands;
  for (const Usage& usage : kUsages) {
    commands += fmt::format("  {:11}{}\n", usage.name, usage.summary);
  }
  return fmt::format(
      R"(everypath finds the inputs on which Python functions fail, or proves that there are none

Usage: everypath COMMAND TARGET... [FLAGS]

Commands:
{}
A target is a folder, a file, FILE::function, FILE::Class.method, FILE:LINE, a dotted name,
FILE::<module> for the top-level code, or REV:FILE::function for a function at a git revision.
Files are Python, or the teaching languages minipy and SIMPL.

Examples:
  everypath check                 # the project in this folder, without its tests
  everypath check --changed       # only what is new since the last commit
  everypath explore shop.py::position -o tree.html
  everypath tests shop.py -o test_shop.py
  everypath diff HEAD:shop.py::total shop.py::total

Exit status: 0 nothing found, 1 something found, 2 bad usage or file, 3 inconclusive.
`everypath COMMAND --help` lists a command's flags; `everypath --version` gives the version.
)",
      commands);
}

std::string help_for(const Usage& usage) {
  std::string text = fmt::format("{}\n\nUsage: everypath {} {} [FLAGS]\n{}", usage.summary,
                                 usage.name, usage.operands, flags_by_topic(usage.command));
  if (usage.formats) text += fmt::format("\nFormats: {}\n", fmt::join(usage.formats(), ", "));
  return text + fmt::format("\nExamples:\n{}", usage.examples);
}

}  // namespace everypath::cli
