#pragma once

#include "model/memory/heap.h"
#include "model/value.h"

/// A proof lets a copy stand for an interchangeable object. That the code cannot tell is read off
/// its text, which may miss a roundabout way, so each path is watched too.
namespace everypath {

/// Whether the object is such a copy, or a part of one.
bool is_mere_copy(const Heap& heap, const Value& object);
/// Whether the path has read a copy, and has written to an object that should have stayed as it is.
bool may_have_stale_copy(const Heap& heap);

}  // namespace everypath
