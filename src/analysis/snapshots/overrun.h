#pragma once

#include "support/budget.h"

namespace everypath {

/// The limit that was reached is the import's own, so no analysis has begun.
class ImportOverrun final : public LimitReached {
 public:
  using LimitReached::LimitReached;
};

}  // namespace everypath
