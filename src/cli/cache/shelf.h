#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/cache/cache_folder.h"
#include "cli/cache/verifier.h"
#include "cli/workers/job.h"
#include "environment/observations.h"

namespace everypath::cli {

/// What the cache keeps for the functions of one file.
class Shelf {
 public:
  /// Reads it from the folder.
  Shelf(const CacheFolder& folder, std::string path, Verifier& verifier);

  /// Those of earlier runs. This run's own would only be tried on the same code again.
  const std::vector<SavedInput>& earlier_inputs(const std::string& name) {
    return earlier_inputs_[name];
  }
  /// Null unless there is one that still holds.
  const result::Check* find(const std::string& name, const std::string& key);

  void add_result(const std::string& name, const std::string& key,
                  const Outcome<result::Check>& outcome,
                  const environment::Observations& observations);
  void add_inputs(const std::string& name, const std::vector<SavedInput>& news);
  void save(CacheFolder& folder);

 private:
  struct CachedResult {
    std::string key;
    std::vector<std::uint32_t> observations;  // places in the table
    result::Check result;
    bool was_starved = false;
  };
  struct CachedFunction {
    std::vector<CachedResult> results;  // the last used comes first
    std::vector<SavedInput> inputs;
  };
  /// The functions of one file make much the same observations, so they share a table.
  struct CachedFile {
    std::vector<environment::Observation> table;
    std::map<std::string, CachedFunction> functions;
  };

  std::uint32_t place_of(const environment::Observation& observation);
  bool holds(std::uint32_t at);
  /// Without the functions that are gone, and the results for other texts of the project.
  CachedFile without_outdated();

  std::string path_;
  Verifier& verifier_;
  CachedFile file_;
  std::map<environment::Observation, std::uint32_t> places_;
  std::vector<std::optional<bool>> holds_;  // by the places in the table
  std::set<std::uint32_t> noted_;           // the places that the workspace has been told of
  std::map<std::string, std::vector<SavedInput>> earlier_inputs_;
  bool has_news_ = false;
};

}  // namespace everypath::cli
