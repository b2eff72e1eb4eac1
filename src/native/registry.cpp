#include "native/registry.h"

#include <algorithm>

#include "model/abstraction/summaries.h"
#include "model/builtins.h"
#include "model/classes/namespaces.h"
#include "model/sequences/buffers.h"
#include "model/sequences/cursors.h"
#include "native/modules/modules.h"
#include "native/sre/intrinsics.h"

namespace everypath {

const Native* find_intrinsic(Name name) {
  // Each area of the model, and each native module, lists its own.
  // clang-format off
  static const Natives tables[] = {
      path_intrinsics(),
      sequence_intrinsics(),
      number_intrinsics(),
      text_intrinsics(),
      codecs_intrinsics(),
      datetime_intrinsics(),
      hashlib_intrinsics(),
      parser_intrinsics(),
      struct_intrinsics(),
      unicodedata_intrinsics(),
      zlib_intrinsics(),
      table_intrinsics(),
      summary_intrinsics(),
      object_intrinsics(),
      namespace_intrinsics(),
      buffer_intrinsics(),
      cursor_intrinsics(),
      sre_intrinsics(),
      cmath_intrinsics(),
      world_intrinsics(),
  };
  // clang-format on
  for (const Natives table : tables) {
    const auto found = std::ranges::find(table, name, &Native::name);
    if (found != table.end()) return &*found;
  }
  return nullptr;
}

}  // namespace everypath
