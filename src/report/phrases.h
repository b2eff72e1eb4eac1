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

/// Whether `assume False` has closed the path, as it does after the round that stands for a loop.
/// No run ends in such a leaf.
bool is_preserved(const result::Leaf& leaf);

/// Its ending, or "preserved".
std::string describe(const result::Leaf& leaf);

/// "line 4: # invariant: at <= n", with the file unless that is `home`.
std::string describe(const result::Invariant& invariant, std::string_view home);

/// The class of its exception, or else its kind: "IndexError", "postcondition".
std::string failure_name(const result::Finding& finding);

/// The finding's message, after the class of its exception.
std::string describe(const result::Finding& finding);

/// What has become of the input of `--at`, which the tree must have.
std::string describe_marked_input(const result::Tree& tree);

/// "shop.py::position(wanted: int, items: tuple[int, ...])".
std::string heading_of(const result::Tree& tree);

}  // namespace everypath::report
