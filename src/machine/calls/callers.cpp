#include "machine/calls/callers.h"

#include <array>
#include <string_view>

#include "machine/intrinsics.h"
#include "machine/machine.h"
#include "model/objects.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

Value whose_import(Step& step, Arguments /*arguments*/) {
  for (const Frame* frame = &machine_of(step).frame(); frame; frame = frame->caller.get()) {
    if (frame->purpose != Frame::Purpose::kImport) continue;
    return make_str(std::string_view(frame->routine->is_project() ? "project" : "library"));
  }
  return Value::none();
}

Value is_asked_by_library(Step& step, Arguments /*arguments*/) {
  for (const Frame* frame = &machine_of(step).frame(); frame; frame = frame->caller.get()) {
    if (frame->routine->is_project()) break;
    if (frame->routine->is_model()) continue;
    const std::string_view module = step.read<Module>(frame->module).name;
    if (module != "os" && module != "_collections_abc") return Bool(true);
  }
  return Bool(false);
}

constexpr std::array kCallerIntrinsics{
    Native{"importer", whose_import, 0, 0},
    Native{"is_asked_by_library", is_asked_by_library, 0, 0},
};

}  // namespace

Natives caller_intrinsics() { return kCallerIntrinsics; }

}  // namespace everypath
