#include <array>
#include <cstddef>
#include <string_view>

#include "result/check.h"
#include "result/common.h"
#include "result/diff.h"

namespace everypath::result {

std::string_view name_of(Outcome outcome) {
  constexpr std::array kNames{"return", "normal",      "exception", "halt",
                              "cut",    "unsupported", "infeasible"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::string_view name_of(Verdict verdict) {
  constexpr std::array kNames{"bug", "unproved", "unsupported", "unknown", "proved"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view name_of(Reason reason) {
  constexpr std::array kNames{"bound",       "timeout", "memory",     "solver",
                              "approximate", "vacuous", "interrupted"};
  return kNames.at(static_cast<std::size_t>(reason));
}

std::string_view name_of(FindingKind kind) {
  constexpr std::array kNames{"exception", "postcondition", "precondition",
                              "invariant", "mutation",      "termination"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(DiffVerdict verdict) {
  constexpr std::array kNames{"equivalent", "different", "unknown", "unsupported"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

}  // namespace everypath::result
