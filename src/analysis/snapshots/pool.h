#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "analysis/subject/lasting_data.h"
#include "machine/ending.h"
#include "machine/library.h"
#include "machine/state.h"
#include "support/last_resort.h"

namespace everypath {

/// The state that importing a module leaves. Its heap is frozen, and it holds no symbol.
struct ImportSnapshot {
  State state;
  Ending ending;  // gives the module
  LastingData lasting_data;
};

/// What one analysis leaves to the next, so that no module is imported anew for each function.
struct SnapshotCache {
  struct Entry {
    ImportSnapshot snapshot;
    std::uint64_t last_use = 0;
  };

  Library library;
  std::map<std::string, Entry> entries;
  std::uint64_t uses = 0;
};

/// Lends a cache to one analysis at a time, on any thread.
class SnapshotPool {
 public:
  /// Must outlive all that refers to its cache, whose reference counts are not atomic.
  class Lease {
   public:
    explicit Lease(SnapshotPool& pool);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    SnapshotCache* operator->() const { return cache_.get(); }

   private:
    SnapshotPool& pool_;
    std::unique_ptr<SnapshotCache> cache_;
    std::uint64_t refusals_before_ = thread_refusals;
  };

  /// An import that has passed its limit is not tried again for each function.
  void note_overrun(const std::string& key, Limit limit);
  [[nodiscard]] std::optional<Limit> overrun(const std::string& key);

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<SnapshotCache>> idle_;
  std::map<std::string, Limit> overruns_;
};

}  // namespace everypath
