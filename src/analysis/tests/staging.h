#pragma once

#include <optional>
#include <set>
#include <string>

#include "analysis/drivers/concrete_run.h"
#include "result/tests.h"

namespace everypath {

/// Finds the mocks that make the outside world answer a test as it did a run.
class Staging {
 public:
  Staging(Session& session, const Subject& subject) : session_(session), subject_(subject) {}

  /// Nothing if a test could not rely on them.
  std::optional<result::World> world_of(const ConcreteRun& run);

 private:
  /// A mock replaces a name, so it misses a function that is held elsewhere, as in a default
  /// `timer=time.time`. These are the modules of the libraries' functions that are.
  std::set<std::string> modules_held_in(const ConcreteRun& run);

  Session& session_;
  const Subject& subject_;
  std::optional<std::set<std::string>> held_by_project_;
};

}  // namespace everypath
