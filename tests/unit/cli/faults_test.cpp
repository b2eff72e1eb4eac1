// A function whose analysis fails costs the others nothing.

#include <gmock/gmock.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "cli/commands/runners.h"
#include "cli/io/files.h"
#include "cli/scratch_folder.h"
#include "support/enforcement.h"
#include "workers/large_stack.h"

namespace everypath::cli {
namespace {

std::size_t descend(std::size_t depth) {
  volatile std::size_t frame[512] = {depth};
  return depth == SIZE_MAX ? 0 : descend(depth + 1) + frame[0];
}

/// The real `check`, after which a function suffers what its name says.
result::Check faulty_check(const Workspace& workspace, const Target& target,
                           const Options& options) {
  result::Check checked = check(workspace, target, options);
  if (target.name == "throws") throw std::logic_error("a broken assumption");
  if (target.name == "crashes") std::raise(SIGSEGV);
  if (target.name == "is_killed") std::raise(SIGKILL);
  if (target.name == "exits") std::_Exit(1);
  const Budget budget(target.name == "hangs" ? 0.0 : 1e6, SIZE_MAX, nullptr);
  const Enforcement enforcement({.budget = &budget});
  if (target.name == "overflows") checked.stats.paths = descend(0);
  const std::atomic<bool> hangs = target.name == "hangs";
  while (hangs) {
  }
  return checked;
}

class Faults : public InScratchFolder, public testing::WithParamInterface<unsigned> {
 protected:
  /// Checks a function between two others, and gives its result.
  nlohmann::json check_among_others(const std::string& name, const std::string& body,
                                    int expected_status) {
    write("a.py", "def before(n: int): return 1 // n\ndef " + name + "(n: int): " + body +
                      "\ndef after(n: int): return n\n");
    const std::atomic<bool> interrupt = false;
    Settings settings{.targets = {"a.py"}, .output = "out.json", .jobs = GetParam()};
    settings.options.interrupt = &interrupt;
    settings.options.timeout = 100;
    workers::run_on_large_stack([&] {
      EXPECT_EQ(exit_code(check_command_with(Invocation(settings), faulty_check)), expected_status);
    });
    const auto results = nlohmann::json::parse(*read_regular_file("out.json")).at("results");
    EXPECT_EQ(results.at(0).at("verdict"), "bug");
    EXPECT_EQ(results.at(2).at("verdict"), "proved");
    return results.at(1);
  }
};

TEST_P(Faults, AnExceptionIsNoVerdict) {
  const auto result = check_among_others("throws", "return n", 70);
  EXPECT_EQ(result.at("verdict"), nullptr);
  EXPECT_EQ(result.at("internal_error"), "a broken assumption");
}

TEST_P(Faults, ACrashIsNoVerdict) {
  const auto result = check_among_others("crashes", "return n", 70);
  EXPECT_EQ(result.at("verdict"), nullptr);
  EXPECT_EQ(result.at("internal_error"), "segmentation fault");
}

TEST_P(Faults, AFullStackIsTheMemoryLimit) {
  const auto result = check_among_others("overflows", "return n", 1);
  EXPECT_EQ(result.at("verdict"), "unknown");
  EXPECT_EQ(result.at("reasons").at(0), "memory");
}

TEST_P(Faults, AnAbandonedFunctionIsUnknown) {
  const auto result = check_among_others("hangs", "return n", 1);
  EXPECT_EQ(result.at("verdict"), "unknown");
  EXPECT_EQ(result.at("reasons").at(0), "timeout");
}

TEST_P(Faults, AnAbandonedFunctionKeepsItsBug) {
  const auto result = check_among_others("hangs", "assert n != 7", 1);
  EXPECT_EQ(result.at("verdict"), "bug");
  EXPECT_EQ(result.at("findings").at(0).at("inputs").at("n"), "7");
}

TEST_P(Faults, AKilledFunctionKeepsItsBug) {
  const auto result = check_among_others("is_killed", "assert n != 7", 1);
  EXPECT_EQ(result.at("findings").at(0).at("inputs").at("n"), "7");
}

TEST_P(Faults, ACrashKeepsTheBugThatCameBeforeIt) {
  const auto result = check_among_others("crashes", "assert n != 7", 70);
  EXPECT_EQ(result.at("findings").at(0).at("inputs").at("n"), "7");
}

TEST_P(Faults, AnExitIsNoVerdict) {
  const auto result = check_among_others("exits", "return n", 70);
  EXPECT_EQ(result.at("verdict"), nullptr);
}

INSTANTIATE_TEST_SUITE_P(Jobs, Faults, testing::Values(1, 3));

}  // namespace
}  // namespace everypath::cli
