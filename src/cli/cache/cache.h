#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>

#include "cli/cache/cache_folder.h"
#include "cli/cache/shelf.h"
#include "cli/project/project.h"
#include "cli/workers/job.h"

namespace everypath::cli {

/// The results of earlier runs of `check`, and the inputs that they saved.
///
/// A result is found by its function, its options and the interpreter. It counts only if every
/// observation that its analysis made would come out the same again. Results are kept as they were
/// before triage, which is done anew in each run.
class Cache final : public Archive<result::Check> {
 public:
  /// It keeps nothing where the user has turned it off, or files are not those on the disk.
  explicit Cache(const Project& project);
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;

  std::optional<Outcome<result::Check>> recall(Job& job, const Options& options) override;
  void remember(const Job& job, const Options& options, const Outcome<result::Check>& outcome,
                const environment::Observations& observations) override;
  /// Writes what is new. That also happens now and then by itself.
  void save();

 private:
  /// Null where there is to be no cache.
  Shelf* shelf_for(const std::string& file);

  const Project& project_;
  std::optional<CacheFolder> folder_;
  std::map<const Workspace*, Verifier> verifiers_;
  std::map<std::string, Shelf> shelves_;  // by file
  std::chrono::steady_clock::time_point last_saved_ = std::chrono::steady_clock::now();
};

}  // namespace everypath::cli
