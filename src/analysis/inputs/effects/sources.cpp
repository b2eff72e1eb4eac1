#include "analysis/inputs/effects/sources.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace everypath {

Sources::Sources(std::vector<Source> members) {
  if (members.empty()) return;
  if (!std::ranges::is_sorted(members)) std::ranges::sort(members);
  members.erase(std::ranges::unique(members).begin(), members.end());
  members_ = std::make_shared<const std::vector<Source>>(std::move(members));
}

bool Sources::add(const Sources& others) {
  if (others.empty() || members_ == others.members_ ||
      std::ranges::includes(members(), others.members()))
    return false;
  if (std::ranges::includes(others.members(), members())) {
    members_ = others.members_;
    return true;
  }
  std::vector<Source> both;
  std::ranges::set_union(members(), others.members(), std::back_inserter(both));
  members_ = std::make_shared<const std::vector<Source>>(std::move(both));
  return true;
}

Sources Sources::at_most(Likelihood likelihood) const {
  const auto is_likelier = [&](const Source& source) { return source.likelihood < likelihood; };
  if (std::ranges::none_of(members(), is_likelier)) return *this;
  std::vector<Source> doubted = *members_;
  for (Source& source : doubted) source.likelihood = std::max(source.likelihood, likelihood);
  std::erase_if(doubted, [](const Source& source) {
    return source.kind == Source::Kind::kAttribute &&
           (source.is_deep || source.likelihood == Likelihood::kRemote);
  });
  return Sources(std::move(doubted));
}

Sources Sources::without_code() const {
  if (empty() || !members_->back().is_code()) return *this;
  return Sources({members_->begin(), std::ranges::find_if(*members_, &Source::is_code)});
}

Reach Reach::of(Source source) {
  const Sources itself({source});
  if (source.is_code()) return {itself, {}};
  source.is_deep = true;
  return {itself, Sources({source})};
}

bool Reach::add(const Reach& other) {
  const bool has_grown = itself.add(other.itself);
  return parts.add(other.parts) || has_grown;
}

Sources Reach::all() const {
  Sources both = itself;
  both.add(parts);
  return both;
}

}  // namespace everypath
