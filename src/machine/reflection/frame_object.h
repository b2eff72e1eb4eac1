#pragma once

#include <vector>

#include "machine/frame.h"
#include "model/type.h"

/// A frame object holds no frame, since states share and copy those. It names one, which is looked
/// for on the stack and in its generator at each use.
namespace everypath {

/// `left` is the frame itself if an exception is ending it, so that it can still be read.
Value frame_object(const Frame& frame, Rc<const Frame> left = {});
/// Where the entries of an exception's traceback point, the outermost first.
std::vector<Location> traceback_of(Step& step, const Value& exception);
/// `f_lasti`, which counts two bytes for each instruction here.
Int last_instruction(const Frame& frame);

Natives frame_intrinsics();

}  // namespace everypath
