#include "support/mangling.h"

#include <algorithm>

namespace everypath {

std::string mangled(std::string_view owner, std::string_view name) {
  owner.remove_prefix(std::min(owner.find_first_not_of('_'), owner.size()));
  const bool is_private = name.starts_with("__") && !name.ends_with("__") && !owner.empty();
  return is_private ? std::string("_").append(owner).append(name) : std::string(name);
}

}  // namespace everypath
