#pragma once

#include <functional>
#include <memory>
#include <span>

#include "solver/answer.h"
#include "support/budget.h"
#include "term/evaluation/interval.h"
#include "term/term.h"

namespace everypath {

/// Asks Z3, by whichever encodings suit the query. The first one costs about 12 ms.
class Z3Backend {
 public:
  explicit Z3Backend(const Budget& budget);
  Z3Backend(const Z3Backend&) = delete;
  Z3Backend& operator=(const Z3Backend&) = delete;
  ~Z3Backend();

  /// `bounds` gives bounds that follow from the facts. A model speaks only of the unknowns that
  /// the facts need.
  Answer decide(std::span<const Bool> facts, Effort effort,
                const std::function<Interval(const Int&)>& bounds);

  [[nodiscard]] std::uint64_t work_in_vain() const { return work_in_vain_; }

 private:
  class Attempts;

  const Budget& budget_;
  std::unique_ptr<Attempts> attempts_;
  std::uint64_t work_in_vain_ = 0;
};

}  // namespace everypath
