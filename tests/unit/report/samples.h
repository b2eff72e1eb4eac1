#pragma once

#include <string>

#include "result/batch.h"
#include "result/tree.h"

namespace everypath::report {

/// Text that would break out of each format, if it were not escaped.
inline const std::string kHostileText = "</script><b>&\"\\N\x1b[31m\n\xED\xA0\x80";

inline result::CheckBatch sample_checks() {
  result::CheckBatch batch;
  batch.results.push_back({
      .subject = {"shop.py", "first", 1},
      .verdict = result::Verdict::kBug,
      .findings = {{.exception = "IndexError",
                    .place = {"shop.py", {2, 12, 2, 20}, "    return items[0]"},
                    .message = "tuple index out of range",
                    .inputs = result::Bindings{{"items", "()"}},
                    .call = "first(items=())",
                    .suggested_precondition = "len(items) > 0"}},
  });
  batch.results.push_back({.subject = {"shop.py", "count", 5},
                           .verdict = result::Verdict::kProved,
                           .explanation = "for all inputs",
                           .invariants = {{"shop.py", 7, "0 <= i"}}});
  return batch;
}

/// The tree of `x = y + 1; if x > 0: return x; assert False`.
inline result::Tree sample_tree() {
  const result::Bindings before{{"y", "y"}};
  const result::Bindings after{{"y", "y"}, {"x", "y + 1"}};
  return {
      .subject = {"a.py", "f", 1},
      .inputs = {{"y", "int"}},
      .nodes = {{{}, "a.py", 2, "x = 1 + y", "True", "", before},
                {0, "a.py", 3, "if x > 0:", "True", "", after},
                {1, "a.py", 4, "return x", "y >= 0", "y >= 0", after},
                {1, "a.py", 5, "assert False", "y < 0", "y < 0", after}},
      .leaves = {{.node = 2,
                  .ending = {.value = "y + 1"},
                  .condition = "y >= 0",
                  .store = after,
                  .witness = result::Bindings{{"y", "0"}}},
                 {.node = 3,
                  .ending = {.outcome = result::Outcome::kException, .exception = "AssertionError"},
                  .condition = "y < 0",
                  .store = after,
                  .witness = result::Bindings{{"y", "-1"}}}},
  };
}

}  // namespace everypath::report
