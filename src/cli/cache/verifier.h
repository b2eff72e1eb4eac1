#pragma once

#include <map>
#include <string>

#include "analysis/commands.h"
#include "cli/cache/cache_folder.h"
#include "environment/observations.h"

namespace everypath::cli {

/// Asks each question of the cached results of a workspace once. It also keeps their bundles, each
/// in a file of its own, which the next bundle of that name replaces.
class Verifier {
 public:
  Verifier(CacheFolder& folder, const Workspace& workspace)
      : folder_(folder), workspace_(workspace) {}

  [[nodiscard]] const Workspace& workspace() const { return workspace_; }
  bool holds(const environment::Observation& observation);
  /// Whether it is about another text of the project. That reads no library.
  bool is_outdated(const environment::Observation& observation);
  /// Writes the bundles among them, unless this run has.
  void keep_bundles(const environment::Observations& observations);

 private:
  /// Null if it is no bundle, or is lost.
  const environment::Observations* parts_of(const environment::Observation& observation);
  [[nodiscard]] std::string key_of_bundle(const environment::Observation& bundle) const;

  CacheFolder& folder_;
  const Workspace& workspace_;
  std::map<environment::Observation, bool> holds_;
  std::map<environment::Observation, bool> outdated_bundles_;
  environment::Observations written_;
};

}  // namespace everypath::cli
