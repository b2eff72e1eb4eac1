#include "model/abstraction/copies.h"

#include <algorithm>

#include "model/abstraction/renewal.h"
#include "model/symbolic/symbolic_input.h"

namespace everypath {
namespace {

bool is_in_interchangeable(const SymbolicInput& place) {
  return place.type().is_interchangeable ||
         (place.parent() && is_in_interchangeable(*place.parent()));
}

bool names_a_copy(const NamedObject& named) {
  const Root::Role role = named.place->root().role;
  return (role == Root::Role::kAbstraction || role == Root::Role::kAuxiliary) &&
         is_in_interchangeable(*named.place);
}

}  // namespace

bool is_mere_copy(const Heap& heap, const Value& object) {
  return std::ranges::any_of(heap.named_objects(), [&](const NamedObject& named) {
    return same(named.object, object) && names_a_copy(named);
  });
}

bool may_have_stale_copy(const Heap& heap) {
  // Each object inside a record has a name of its own.
  const auto is_written = [&](const NamedObject& named) {
    if (!is_in_interchangeable(*named.place)) return false;
    if (renewal_in(named)) return true;
    return heap.holds(named.object.ref()) && heap.at(named.object.ref()).is_edited;
  };
  return std::ranges::any_of(heap.named_objects(), names_a_copy) &&
         std::ranges::any_of(heap.named_objects(), is_written);
}

}  // namespace everypath
