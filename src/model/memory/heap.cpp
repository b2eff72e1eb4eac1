#include "model/memory/heap.h"

#include <algorithm>

namespace everypath {

bool Heap::holds(Ref ref) const { return ref < extent_ && slot(ref); }

std::uint64_t Heap::new_class_version() {
  static std::uint64_t last = 0;
  return ++last;
}

Ref Heap::add(Rc<Object> object) {
  if (object->is_class) class_version_ = new_class_version();
  while (holds(first_free_)) ++first_free_;
  const Ref ref = first_free_++;
  if (ref == extent_ && ref % kPageSize == 0) root_.edit().pages.push_back(make_rc<Page>());
  if (ref == extent_ && ref % kChunkSize == 0) edit_chunk(ref) = make_rc<Chunk>();
  edit_slot(ref) = std::move(object);
  extent_ = std::max(extent_, ref + 1);
  if (allowance_ > 0) --allowance_;
  return ref;
}

void Heap::freeze() {
  old_root_ = root_;
  first_free_ = old_extent_ = extent_;
  allowance_ = kFirstAllowance;
}

std::vector<Ref> Heap::changed_old_objects() const {
  return changed_since(*old_root_, old_extent_);
}

std::vector<Ref> Heap::changed_since(const Heap& earlier) const {
  return changed_since(*earlier.root_, earlier.extent_);
}

std::vector<Ref> Heap::changed_since(const Root& earlier, Ref end) const {
  std::vector<Ref> changed;
  for (Ref page = 0; page < end; page += kPageSize) {
    if (page < extent_ && root_->pages[page / kPageSize] == earlier.pages[page / kPageSize])
      continue;
    for (Ref first = page; first < std::min(end, page + kPageSize); first += kChunkSize) {
      const Rc<Chunk>& before = earlier.chunk(first);
      if (first < extent_ && root_->chunk(first) == before) continue;
      for (Ref ref = first; ref < first + kChunkSize; ++ref) {
        const Rc<Object>& object = before->objects[ref % kChunkSize];
        if (object && (ref >= extent_ || object != slot(ref))) changed.push_back(ref);
      }
    }
  }
  return changed;
}

void Heap::sweep(const std::vector<bool>& reachable) {
  std::size_t survivors = 0;
  for (Ref ref = old_extent_; ref < extent_; ++ref) {
    if (reachable[ref]) {
      ++survivors;
    } else if (slot(ref)) {
      edit_slot(ref) = {};
    }
  }
  first_free_ = old_extent_;
  allowance_ = std::max(kFirstAllowance, 2 * survivors);
}

}  // namespace everypath
