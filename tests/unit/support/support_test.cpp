#include <gtest/gtest.h>

#include "support/budget.h"
#include "support/rc.h"
#include "support/utf8.h"

namespace everypath {
namespace {

struct Link : Counted {
  Link(Rc<Link> rest, int& counter) : next(std::move(rest)), destroyed(counter) {}
  ~Link() override { ++destroyed; }
  Rc<Link> next;
  int& destroyed;
};

struct Box : Counted {
  int content = 0;
};

TEST(Rc, FreesALongChainWithoutRecursion) {
  int destroyed = 0;
  Rc<Link> chain;
  for (int i = 0; i < 1'000'000; ++i) chain = make_rc<Link>(chain, destroyed);
  chain = {};
  EXPECT_EQ(destroyed, 1'000'000);
}

TEST(Rc, EditCopiesOnlyWhatIsShared) {
  auto mine = make_rc<Box>();
  const Box* original = mine.get();
  mine.edit().content = 1;
  EXPECT_EQ(mine.get(), original);

  const auto yours = mine;
  mine.edit().content = 2;
  EXPECT_EQ(yours->content, 1);
}

TEST(Utf8, KeepsLoneSurrogates) {
  const std::u32string text{U'a', 0xE9, 0xD800, 0xDFFF, 0x1F600};
  EXPECT_EQ(decode_utf8(encode_utf8(text)), text);
}

TEST(Budget, RefusesWhatDoesNotFit) {
  const Budget budget(std::nullopt, 1 << 20, nullptr);
  EXPECT_NO_THROW(budget.reserve(10));
  EXPECT_THROW(budget.reserve(1e11), LimitReached);
}

}  // namespace
}  // namespace everypath
