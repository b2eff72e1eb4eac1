#pragma once

#include <any>
#include <typeindex>

#include "term/store.h"

namespace everypath {

std::any& memo_of_type(TermStore& store, std::type_index type);

/// The one `Memo` of a store, in which terms that are dear to build can be kept for its lifetime.
template <typename Memo>
Memo& memo_in(TermStore& store) {
  std::any& slot = memo_of_type(store, typeid(Memo));
  return slot.has_value() ? *std::any_cast<Memo>(&slot) : slot.emplace<Memo>();
}

}  // namespace everypath
