#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "result/check.h"
#include "result/common.h"
#include "result/tree.h"
#include "support/plural.h"

/// The wording that several formats share. None of it is escaped yet.
namespace everypath::report {

/// "shop.py::position".
std::string target_of(const result::Subject& subject);

/// "wanted=0, items=()".
std::string assignments(const result::Bindings& bindings);

/// "return 3", "raise IndexError: tuple index out of range", "cut: more than 8 rounds".
std::string describe(const result::Ending& ending);

/// The finding's message, after the class of its exception.
std::string describe(const result::Finding& finding);

/// "shop.py::position(wanted: int, items: tuple[int, ...])".
std::string heading_of(const result::Tree& tree);

}  // namespace everypath::report
