#include "environment/version.h"

#include <gtest/gtest.h>

namespace everypath::environment {
namespace {

TEST(Version, IsReadFromTheStartOfItsText) {
  EXPECT_EQ(parse_version("3.12"), (PythonVersion{3, 12, 0}));
  EXPECT_EQ(parse_version("3.13.2rc1"), (PythonVersion{3, 13, 2}));
  EXPECT_EQ(parse_version("3.12.4.final.0"), (PythonVersion{3, 12, 4}));
  EXPECT_FALSE(parse_version("3"));
  EXPECT_FALSE(parse_version("3.99999999999"));
}

TEST(Version, MeetsEveryClauseOfASpecifier) {
  constexpr PythonVersion kVersion{3, 12, 4};
  for (const char* specifier :
       {"", ">=3.9", ">3.12", ">= 3.12, <3.13", "==3.12.*", "~=3.11", "~=3.12.1", "!=3.12", "junk"})
    EXPECT_TRUE(admits(specifier, kVersion)) << specifier;
  for (const char* specifier : {">=3.13", "<=3.12", "==3.12", "~=3.11.0", ">=3.9,!=3.12.*", "<3"})
    EXPECT_FALSE(admits(specifier, kVersion)) << specifier;
}

}  // namespace
}  // namespace everypath::environment
