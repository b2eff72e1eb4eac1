#include "model/heap.h"

#include <algorithm>

namespace everypath {

bool Heap::holds(Ref ref) const { return ref < extent_ && slot(ref); }

Ref Heap::add(Rc<Object> object) {
  while (holds(first_free_)) ++first_free_;
  const Ref ref = first_free_++;
  if (ref / kChunkSize == chunks_.size()) chunks_.push_back(make_rc<Chunk>());
  chunks_[ref / kChunkSize].edit().objects[ref % kChunkSize] = std::move(object);
  extent_ = std::max(extent_, ref + 1);
  if (allowance_ > 0) --allowance_;
  return ref;
}

std::vector<Ref> Heap::changed_since(const Heap& earlier) const {
  std::vector<Ref> changed;
  for (Ref first = 0; first < earlier.extent_; first += kChunkSize) {
    if (chunks_[first / kChunkSize] == earlier.chunks_[first / kChunkSize]) continue;
    for (Ref ref = first; ref < first + kChunkSize; ++ref) {
      if (earlier.slot(ref) && earlier.slot(ref) != slot(ref)) changed.push_back(ref);
    }
  }
  return changed;
}

void Heap::sweep(const std::vector<bool>& reachable) {
  std::size_t survivors = 0;
  for (Ref ref = 0; ref < extent_; ++ref) {
    if (reachable[ref]) {
      ++survivors;
    } else if (slot(ref)) {
      chunks_[ref / kChunkSize].edit().objects[ref % kChunkSize] = {};
    }
  }
  first_free_ = 0;
  allowance_ = std::max(kFirstAllowance, 2 * survivors);
}

}  // namespace everypath
