#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/subject/lasting_data.h"
#include "environment/observations.h"
#include "machine/ending.h"
#include "machine/library.h"
#include "machine/state.h"
#include "support/budget.h"

namespace everypath {

struct EffectMemory;

/// The state that importing a module leaves. Its heap is frozen, and it holds no symbol.
struct ImportSnapshot {
  State state;
  Ending ending;  // gives the module
  LastingData lasting_data;
  std::shared_ptr<EffectMemory> effects;  // shared by the snapshots with this very heap
};

/// What one analysis leaves to the next, so that no module is imported anew for each function.
struct SnapshotCache {
  struct Entry {
    ImportSnapshot snapshot;
    environment::Observations observations;
    std::uint64_t last_use = 0;
  };

  Library library;
  std::map<std::string, Entry> entries;
  std::uint64_t uses = 0;
};

/// Lends a cache to one analysis at a time. One that runs inside another gets a second.
class SnapshotPool {
 public:
  /// Must outlive all that refers to its cache.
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
  };

  /// An import that has passed its limit, and is not tried again for each function.
  struct Overrun {
    Limit limit = Limit::kTime;
    environment::Observations observations;
  };
  std::map<std::string, Overrun> overruns;

 private:
  std::vector<std::unique_ptr<SnapshotCache>> idle_;
};

}  // namespace everypath
