#pragma once

#include <optional>
#include <vector>

#include "analysis/drivers/concolic.h"
#include "analysis/subject/harness.h"
#include "proof/prover.h"

namespace everypath {

/// The search whose paths make up the tree that the options ask for.
class TreeSearch {
 public:
  TreeSearch(Session& session, const Subject& subject,
             const std::vector<result::Invariant>& inferred = {});

  [[nodiscard]] const Harness& harness() const { return harness_; }
  [[nodiscard]] Search& search() { return search_; }

 private:
  Harness harness_;
  std::optional<Prover> prover_;
  std::optional<ConcolicGuide> guide_;
  Search search_;
};

}  // namespace everypath
