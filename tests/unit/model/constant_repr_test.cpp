#include "model/text/constant_repr.h"

#include <gtest/gtest.h>

#include <limits>
#include <string_view>

namespace everypath {
namespace {

TEST(ConstantRepr, PicksTheQuoteThatNeedsNoEscape) {
  EXPECT_EQ(repr_of_text(U"plain"), "'plain'");
  EXPECT_EQ(repr_of_text(U"it's"), "\"it's\"");
  EXPECT_EQ(repr_of_text(U"'\""), "'\\'\"'");
}

TEST(ConstantRepr, EscapesOnlyWhatIsNotPrintable) {
  EXPECT_EQ(repr_of_text(U"é\n\x7f\u00a0\xd800\U0010ffff"), R"('é\n\x7f\xa0\ud800\U0010ffff')");
  EXPECT_EQ(repr_of_bytes(std::string_view("\0\xe9\\", 3)), R"(b'\x00\xe9\\')");
}

TEST(ConstantRepr, FollowsUnicode14) {
  EXPECT_EQ(repr_of_text(U"\U0001fae0"), "'\U0001fae0'");
  EXPECT_EQ(repr_of_text(U"\U0001fae8"), R"('\U0001fae8')");
}

TEST(ConstantRepr, SwitchesToAnExponentWherePythonDoes) {
  EXPECT_EQ(repr_of_double(1e15), "1000000000000000.0");
  EXPECT_EQ(repr_of_double(1e16), "1e+16");
  EXPECT_EQ(repr_of_double(0.0001), "0.0001");
  EXPECT_EQ(repr_of_double(0.00001), "1e-05");
}

TEST(ConstantRepr, SpellsSpecialFloats) {
  EXPECT_EQ(repr_of_double(-0.0), "-0.0");
  EXPECT_EQ(repr_of_double(-std::numeric_limits<double>::infinity()), "-inf");
  EXPECT_EQ(repr_of_double(-std::numeric_limits<double>::quiet_NaN()), "nan");
}

}  // namespace
}  // namespace everypath
