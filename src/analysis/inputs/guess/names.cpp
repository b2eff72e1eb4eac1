#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "analysis/inputs/guess/evidence.h"
#include "support/word_list.h"

namespace everypath::guessing {

Types named_types(std::string_view name) {
  std::string word(name.substr(name.find_last_of('_') + 1));
  std::ranges::transform(word, word.begin(), [](unsigned char it) { return std::tolower(it); });
  constexpr std::string_view kTexts =
      " char content delimiter domain email encoding expr expression filename fmt format host html"
      " key label lang line locale message msg name path pattern prefix query s sep separator"
      " source src str string suffix tag template text title token uri url version word ";
  constexpr std::string_view kNumbers =
      " base count depth digits height i idx indent index j k length level limit n ndigits num"
      " number offset port pos position precision size start step stop width year ";
  if (name.starts_with("is_") || name.starts_with("has_") || name.starts_with("use_"))
    return {{"bool"}};
  if (is_listed(kTexts, word)) return {{"str"}};
  if (is_listed(kNumbers, word)) return {{"int"}};
  if (word.ends_with('s') && is_listed(kTexts, word.substr(0, word.size() - 1)))
    return {{"list[str]"}};
  return {};
}

}  // namespace everypath::guessing
