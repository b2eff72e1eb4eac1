#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "ir/code.h"

/// Which names a class body had bound when it came to an annotation.
namespace everypath {

/// Where a class body defines that method, if it does so once.
std::optional<ir::Address> place_of_method(const ir::Code& body, const ir::Code& method);
/// Where it evaluates the annotation of that field, if it does so once.
std::optional<ir::Address> place_of_field(const ir::Code& body, std::string_view field);

enum class Bound : std::uint8_t { kBefore, kAfter, kOnBothSides };
using BindingOrder = std::map<std::string, Bound, std::less<>>;
/// When a class body binds or deletes each of its names, as seen from `place`.
BindingOrder binding_order(const ir::Code& body, ir::Address place);

}  // namespace everypath
