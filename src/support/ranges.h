#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>
#include <vector>

namespace everypath {

/// C++23's `std::ranges::contains`.
template <std::ranges::input_range Range, typename T, typename Projection = std::identity>
bool contains(const Range& items, const T& wanted, Projection projection = {}) {
  return std::ranges::find(items, wanted, projection) != std::ranges::end(items);
}

/// Appends an item unless an equal one is there.
template <typename T>
void add_once(std::vector<T>& items, T item) {
  if (!contains(items, item)) items.push_back(std::move(item));
}

}  // namespace everypath
