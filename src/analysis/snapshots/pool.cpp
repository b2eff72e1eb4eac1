#include "analysis/snapshots/pool.h"

#include <utility>

namespace everypath {

SnapshotPool::Lease::Lease(SnapshotPool& pool) : pool_(pool) {
  const std::scoped_lock lock(pool.mutex_);
  if (pool.idle_.empty()) {
    cache_ = std::make_unique<SnapshotCache>();
    pool.idle_.reserve(pool.idle_.capacity() + 1);  // so that handing it back cannot fail
    return;
  }
  // The last one is most likely this thread's, with the import that it needs.
  cache_ = std::move(pool.idle_.back());
  pool.idle_.pop_back();
}

SnapshotPool::Lease::~Lease() {
  if (cache_->library.unfinished_modules > 0 || thread_refusals != refusals_before_) return;
  const std::scoped_lock lock(pool_.mutex_);
  pool_.idle_.push_back(std::move(cache_));
}

void SnapshotPool::note_overrun(const std::string& key, Limit limit) {
  const Shelter shelter;
  const std::scoped_lock lock(mutex_);
  overruns_.emplace(key, limit);
}

std::optional<Limit> SnapshotPool::overrun(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = overruns_.find(key);
  return found == overruns_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace everypath
