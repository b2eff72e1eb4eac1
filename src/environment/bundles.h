#pragma once

#include <map>
#include <string>

#include "environment/observations.h"
#include "support/function_ref.h"

namespace everypath::environment {

/// Lets one observation stand for many. Each function of a package depends on all that the
/// package's import has read, which would otherwise be listed, sent and checked for each.
class Bundles {
 public:
  /// One observation of the kind `kBundle`, unless they are few. `name` tells what has made them.
  Observations bundle(const std::string& name, Observations parts);
  /// Takes in a bundle that another process has made. It ignores parts that are not the bundle's.
  void add(const Observation& bundle, Observations parts);

  /// Null unless it is a bundle that is known here.
  [[nodiscard]] const Observations* parts_of(const Observation& observation) const;
  /// Visits the observations, and then the parts of each bundle for which `visit` gives true.
  void walk(const Observations& observations, FunctionRef<bool(const Observation&)> visit) const;

 private:
  std::map<Observation, Observations> parts_;
};

}  // namespace everypath::environment
