#include "cli/io/files.h"

#include <gmock/gmock.h>

#include <array>
#include <atomic>
#include <stdexcept>

#include "analysis/commands.h"
#include "cli/project/ignore.h"
#include "cli/project/walk.h"
#include "cli/project/watch.h"
#include "cli/scratch_folder.h"

namespace everypath::cli {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

using Files = InScratchFolder;

TEST(IgnoreRule, FollowsGit) {
  struct Case {
    const char* pattern;
    const char* file;
    bool matches;
  };
  for (const auto& [pattern, file, matches] : std::vector<Case>{
           {"*.py", "a/b.py", true},
           {"/b.py", "a/b.py", false},
           {"a/*.py", "a/b/c.py", false},
           {"a/*.py", "x/a/c.py", false},
           {"a/**/c.py", "a/c.py", true},
           {"a/**/c.py", "a/x/y/c.py", true},
           {"a/**", "a", false},
           {"a/**", "a/x/y", true},
           {"b.py/", "b.py", false},
           {"[a-c]?.py  ", "b1.py", true},
           {"#a", "#a", false},
           {"\\#a", "#a", true},
           {"", "a", false},
       }) {
    EXPECT_EQ(IgnoreRule(pattern, "/p").matches(fs::path("/p") / file, false), matches) << pattern;
  }
}

TEST_F(Files, AWalkSkipsWhatIsNotTheProject) {
  for (const char* file : {"b.py", "a/x.minipy", "a/x_gen.py", "a/keep_gen.py", "build/x.py",
                           ".hidden/x.py", "env/pyvenv.cfg", "env/x.py", "notes.txt", "old/x.py"}) {
    write(file);
  }
  write(".git/HEAD");
  write(".gitignore", "build/\r\n*_gen.py\r\n");
  write("a/.gitignore", "!keep_gen.py");
  fs::create_directory_symlink("..", "a/loop");
  fs::create_symlink("self.py", "self.py");
  EXPECT_THAT(walk_folder(".", {IgnoreRule("old", ".")}).files,
              ElementsAre("a/keep_gen.py", "a/x.minipy", "b.py"));
  EXPECT_THAT(walk_folder("a/", {}).files, ElementsAre("a/keep_gen.py", "a/x.minipy"));
}

TEST_F(Files, ReplacingKeepsLinksAndPermissions) {
  write("real", "old");
  fs::permissions("real", fs::perms::owner_all);
  fs::create_symlink("real", "link");
  replace_file("link", "new");
  EXPECT_EQ(read_regular_file("real"), "new");
  EXPECT_EQ(fs::status("real").permissions(), fs::perms::owner_all);
  EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 2);
  EXPECT_THROW(replace_file("missing/file", "new"), UsageError);
}

TEST_F(Files, AWatcherSeesNewFilesAndChangedImports) {
  write("src/a.py");
  write("helper.py");
  const Settings settings{.targets = {"src"}};
  Watcher watcher(settings);
  watcher.add({"helper.py"});
  EXPECT_FALSE(watcher.has_changed());
  write("src/b.py");
  EXPECT_TRUE(watcher.has_changed());
  fs::remove("src/b.py");
  write("helper.py", "x = 1");
  EXPECT_TRUE(watcher.has_changed());
}

}  // namespace
}  // namespace everypath::cli
