#include "cli/arguments/command_line.h"

#include <gmock/gmock.h>

#include "analysis/commands.h"
#include "cli/project/target_spec.h"
#include "cli/scratch_folder.h"

namespace everypath::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using CommandLine = InScratchFolder;

Settings settings_of(const std::vector<std::string>& words) {
  return std::get<Settings>(read_command_line(words));
}

std::string complaint_about(const std::vector<std::string>& words) {
  try {
    read_command_line(words);
  } catch (const SourceError& error) {
    return std::to_string(error.diagnostic().place.span.line) + ": " + error.what();
  } catch (const UsageError& error) {
    return error.what();
  }
  return "accepted";
}

TEST_F(CommandLine, TakesFlagsAnywhereAndInBothSpellings) {
  const Settings settings = settings_of({"check", "--arg", "xs=[1, 2]", "a.py", "--arg=s='a=b'",
                                         "--strict", "b.py", "--timeout=0.5", "--", "--c.py"});
  EXPECT_THAT(settings.targets, ElementsAre("a.py", "b.py", "--c.py"));
  EXPECT_EQ(settings.options.arguments, (result::Bindings{{"xs", "[1, 2]"}, {"s", "'a=b'"}}));
  EXPECT_EQ(settings.options.timeout, 0.5);
  EXPECT_TRUE(settings.strict);
}

TEST_F(CommandLine, RunHasNoTimeoutByDefault) {
  EXPECT_EQ(settings_of({"run", "a.py"}).options.timeout, std::nullopt);
}

TEST_F(CommandLine, KeepsTheOrderOfTransformations) {
  using enum transform::Step;
  EXPECT_THAT(settings_of({"transform", "a.py", "--contracts", "--loop-scopes", "--contracts"})
                  .transformations,
              ElementsAre(kContracts, kLoopScopes, kContracts));
}

TEST_F(CommandLine, SuggestsTheNearestWord) {
  EXPECT_THAT(complaint_about({"chekc", "a.py"}), HasSubstr("did you mean `check`?"));
  EXPECT_THAT(complaint_about({"check", "a.py", "--timout=3"}), HasSubstr("`--timeout`?"));
  EXPECT_THAT(complaint_about({"check", "a.py", "--mode", "concolc"}), HasSubstr("`concolic`?"));
  EXPECT_EQ(complaint_about({"run", "a.py", "--unroll", "1"}), "`run` does not take --unroll");
}

TEST_F(CommandLine, RejectsBadValuesByName) {
  for (const std::string flag : {"--timeout=0", "--timeout=nan", "--timeout=1s", "--jobs=0",
                                 "--unroll=-1", "--unroll=99999999999", "--shard=3/2", "--shard=1",
                                 "--input=x", "--arg==1", "--strict=perhaps", "--memory"}) {
    EXPECT_THAT(complaint_about({"check", "a.py", flag}),
                HasSubstr(flag.substr(0, flag.find('='))));
  }
  EXPECT_THAT(complaint_about({"diff", "a.py"}), HasSubstr("got 1 target;"));
}

TEST_F(CommandLine, FlagsWinOverTheNearestConfiguration) {
  write("p/pyproject.toml", "[tool.everypath]\ntimeout = 7\nunroll = 2\nstrict = true\n");
  write("p/src/pyproject.toml", "not even TOML");
  const Settings settings = settings_of({"check", "p/src/a.py::f", "--unroll=5", "--strict=false"});
  EXPECT_EQ(settings.options.timeout, 7);
  EXPECT_EQ(settings.options.unroll, 5U);
  EXPECT_FALSE(settings.strict);
  EXPECT_EQ(settings_of({"check", "p", "--no-config"}).options.timeout, 3);
}

TEST_F(CommandLine, AFaultInTheConfigurationHasItsLine) {
  write("pyproject.toml", "[tool.everypath]\n\nonly_contracts = true\n");
  EXPECT_EQ(complaint_about({"check", "."}),
            "3: unknown key `only_contracts`; did you mean `only-contracts`?");
  write("pyproject.toml", "[tool.everypath]\nunroll = [1]\n");
  EXPECT_THAT(complaint_about({"run", "a.py"}), HasSubstr("2: unroll: expected"));
  write("pyproject.toml", "[tool.everypath\n");
  EXPECT_THAT(complaint_about({"check", "."}), HasSubstr("1: "));
}

TEST_F(CommandLine, SplitsTargets) {
  write("odd:name::x.py");
  EXPECT_EQ(parse_target("a.py::A.f"), (TargetSpec{"", "a.py", "A.f"}));
  EXPECT_EQ(parse_target("HEAD~1:src/a.py::f"), (TargetSpec{"HEAD~1", "src/a.py", "f"}));
  EXPECT_EQ(parse_target("odd:name::x.py::f"), (TargetSpec{"", "odd:name::x.py", "f"}));
  for (const char* text : {"", "a.py::", "::f", ":a.py", "a.py::A::f"}) {
    EXPECT_THROW(parse_target(text), UsageError) << text;
  }
}

}  // namespace
}  // namespace everypath::cli
