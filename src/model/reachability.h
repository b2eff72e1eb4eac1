#pragma once

#include <unordered_set>
#include <vector>

#include "model/heap.h"
#include "model/value.h"

namespace everypath {

/// The one traversal of a state: it finds the objects that can be reached from given values.
class Reachability {
 public:
  explicit Reachability(const Heap& heap) : heap_(heap), reached_(heap.extent()) {}

  /// Marks what `root` leads to. It does not look into an object for which `enters` is false.
  void add(const Value& root, FunctionRef<bool(const Value&)> enters);
  void add(const Value& root);

  /// By reference.
  [[nodiscard]] const std::vector<bool>& reached() const { return reached_; }

 private:
  const Heap& heap_;
  std::vector<bool> reached_;
  std::unordered_set<const Immutable*> seen_;
};

}  // namespace everypath
