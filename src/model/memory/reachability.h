#pragma once

#include <unordered_set>
#include <vector>

#include "model/memory/heap.h"
#include "model/value.h"

namespace everypath {

/// The one traversal of a state: it finds the objects that can be reached from given values.
class Reachability {
 public:
  explicit Reachability(const Heap& heap) : heap_(heap), reached_(heap.extent()) {}

  /// Marks what `root` leads to. It does not look into an object for which `enters` is false.
  void add(const Value& root, FunctionRef<bool(const Value&)> enters);
  void add(const Value& root);

  /// Marks the old objects, which live for ever, and what they lead to. It comes first, and saves
  /// a search from the roots the way through all that was imported.
  void add_old_objects();

  /// By reference.
  [[nodiscard]] const std::vector<bool>& reached() const { return reached_; }

 private:
  const Heap& heap_;
  std::vector<bool> reached_;
  std::unordered_set<const Immutable*> seen_;
};

/// Whether an object that was read out of a symbolic value has been written to, or one in it. It
/// does not look into the objects of `ignored`.
bool is_edited_within(const Heap& heap, const NamedObject& named, const Heap& ignored = {});

/// Whether `now` has written to an object inside a symbolic value that `before` had not read yet.
/// That object is new to the heap but not to the program, so `Heap::changed_since` misses it.
bool has_edited_unread_object(const Heap& before, const Heap& now);

}  // namespace everypath
