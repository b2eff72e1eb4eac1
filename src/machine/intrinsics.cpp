#include "machine/intrinsics.h"

#include <algorithm>

#include "machine/calls/callers.h"
#include "machine/calls/recursion_limit.h"
#include "machine/formulas/predicates.h"
#include "machine/importing/imports.h"
#include "machine/lifetimes/lifetimes.h"
#include "machine/reflection/code_object.h"
#include "machine/reflection/frame_object.h"
#include "machine/reflection/functions.h"
#include "native/registry.h"

namespace everypath {

const Native* find_any_intrinsic(Name name) {
  // clang-format off
  static const Natives tables[] = {
      caller_intrinsics(),
      history_intrinsics(),
      import_intrinsics(),
      code_intrinsics(),
      frame_intrinsics(),
      function_intrinsics(),
      lifetime_intrinsics(),
      predicate_intrinsics(),
      recursion_intrinsics(),
  };
  // clang-format on
  for (const Natives table : tables) {
    const auto found = std::ranges::find(table, name, &Native::name);
    if (found != table.end()) return &*found;
  }
  return find_intrinsic(name);
}

}  // namespace everypath
