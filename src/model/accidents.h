#pragma once

#include <string_view>

/// Why a path is approximate where CPython itself leaves the outcome to chance.
namespace everypath::accidents {

inline constexpr std::string_view kOneOrder = "only one order of a set is tried";
inline constexpr std::string_view kOtherOrder = "the order of a set may differ in CPython";
inline constexpr std::string_view kOneHash = "one possible hash stands for all";
inline constexpr std::string_view kOneAddress = "one possible address of an object stands for all";

constexpr bool include(std::string_view why) {
  return why == kOneOrder || why == kOtherOrder || why == kOneHash || why == kOneAddress;
}

}  // namespace everypath::accidents
