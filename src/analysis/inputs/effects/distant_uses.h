#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/sources/workspace.h"

namespace everypath {

/// Something that another module of the project does to a global or an attribute. It is read off
/// that module's text, since an analysis imports only what its own module needs.
struct DistantUse {
  std::string file;
  std::string method;  // empty if it assigns to the thing, or to a part of it
};

/// `name` is a global of the module at `path`, or an attribute of a class there: `Cart.items`.
std::vector<DistantUse> distant_uses(const Workspace& workspace, const std::string& path,
                                     const std::string& name);

}  // namespace everypath
