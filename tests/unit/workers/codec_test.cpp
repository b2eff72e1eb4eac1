#include "workers/codec.h"

#include <gtest/gtest.h>

#include <cstdint>

namespace everypath::workers {
namespace {

struct Inner {
  enum class Color : std::uint8_t { kRed, kBlue };
  Color color = Color::kRed;
  std::optional<bool> flag = true;

  friend bool operator==(const Inner&, const Inner&) = default;
};

struct Outer {
  std::string text;
  Inner inner;
  std::optional<std::vector<Inner>> list;
  std::map<int, std::variant<double, std::string>> table;

  friend bool operator==(const Outer&, const Outer&) = default;
};

TEST(Codec, KeepsEveryFieldOfAPlainStruct) {
  const Inner inner{Inner::Color::kBlue, std::nullopt};
  const Outer value{std::string("a\0\xff", 3), inner, {{inner, {}}}, {{1, 0.5}, {2, "b"}}};
  EXPECT_EQ(decode<Outer>(encode(value)), value);
}

TEST(Codec, RefusesBytesThatEndTooSoon) {
  const std::string bytes = encode(Outer{.text = "text"});
  EXPECT_THROW(decode<Outer>(bytes.substr(0, bytes.size() - 1)), std::exception);
}

}  // namespace
}  // namespace everypath::workers
