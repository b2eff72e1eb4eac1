#include "analysis/snapshots/pool.h"

#include <utility>

namespace everypath {

SnapshotPool::Lease::Lease(SnapshotPool& pool) : pool_(pool) {
  if (pool.idle_.empty()) {
    cache_ = std::make_unique<SnapshotCache>();
    return;
  }
  cache_ = std::move(pool.idle_.back());
  pool.idle_.pop_back();
}

SnapshotPool::Lease::~Lease() {
  if (cache_->library.unfinished_modules == 0) pool_.idle_.push_back(std::move(cache_));
}

}  // namespace everypath
