#include "analysis/search/portfolio.h"

#include <algorithm>

namespace everypath {

bool Portfolio::is_over() const {
  return std::ranges::none_of(members_, [](const Member& it) { return it.strategy->has_work(); });
}

void Portfolio::take_turn() {
  Member* next = nullptr;
  for (Member& member : members_) {
    if (member.strategy->has_work() && (!next || member.due() < next->due())) next = &member;
  }
  if (next)
    next->spent += session_.attribute_to(next->share.name, [&] { next->strategy->advance(); });
}

void Portfolio::advance_out_of_turn(Strategy& strategy) {
  const Member& member = *std::ranges::find(members_, &strategy, &Member::strategy);
  session_.attribute_to(member.share.name, [&] { strategy.advance(); });
}

}  // namespace everypath
