#pragma once

#include <vector>

#include "model/memory/heap.h"
#include "model/symbolic/symbolic_input.h"

namespace everypath {

/// What has become of the objects at some place of a symbolic value that no path has read yet, such
/// as the rows of a grid, once a loop that writes to them has been abstracted. They keep their
/// identity, and take their content from another place.
///
/// A heap lists it among its named objects, without indices.
struct Renewal {
  const SymbolicInput* content = nullptr;
  const SymbolicInput* lengths = nullptr;  // of lists: `content`, unless they are as long as before
};

/// Null if the entry names an object.
const Renewal* renewal_in(const NamedObject& named);
/// The latest; or one that changes nothing.
Renewal renewal_of(const Heap& heap, const SymbolicInput& place);
void renew(Heap& heap, const SymbolicInput& place, const Renewal& renewal);

/// The object at `place`, as it is when it is first read.
Value unread_object(Step& step, const SymbolicInput& place, const std::vector<Int>& indices);

}  // namespace everypath
