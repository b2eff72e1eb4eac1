#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "machine/machine.h"

namespace everypath {

/// Stands for the name of an attribute or a global that is computed.
inline constexpr std::string_view kAnyAttribute = "*";

/// Where a value outlives a call: a global of a module, or an attribute of a function. Without a
/// name, it is the content of an object or a cell.
struct LastingPlace {
  /// As the holder: any class, since an heir or an instance reads the same attribute.
  static constexpr Ref kAnyClass = ~Ref{0};

  Ref holder = 0;
  std::string_view name;

  friend auto operator<=>(const LastingPlace&, const LastingPlace&) = default;
};

using LastingPlaces = std::set<LastingPlace>;

/// What the import has left there.
std::vector<Value> values_at(Machine& machine, const LastingPlace& place);
/// Adds the objects that the places lead to, since one object may have many names.
LastingPlaces with_contents(Machine& machine, LastingPlaces places);
/// Whether a change of the one may show in the other.
bool overlap(const LastingPlaces& changed, const LastingPlaces& read);

}  // namespace everypath
