#pragma once

#include <string_view>

/// The purposes of fresh ints that stand for the result of a search. Each is defined by an axiom
/// with a quantifier, from which the search can be written as Python again.
namespace everypath {

/// No index below it matches.
inline constexpr std::string_view kFirstMatch = "the first index that matches";
/// No other index matches. It is -1 if none does.
inline constexpr std::string_view kKeyPosition = "the position of a key";
/// No item beats it, and not all differ from it.
inline constexpr std::string_view kLeastItem = "the least item";
inline constexpr std::string_view kGreatestItem = "the greatest item";

}  // namespace everypath
