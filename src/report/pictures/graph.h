#pragma once

#include <string>

#include "report/context.h"
#include "result/tree.h"

namespace everypath::report {

/// The tree in Graphviz's language.
std::string to_dot(const result::Tree& tree, const Context& context);

/// The tree as Graphviz's `dot` lays it out. Throws `ReportError` if that is missing or fails.
std::string to_svg(const result::Tree& tree, const Context& context);
std::string to_png(const result::Tree& tree, const Context& context);
std::string to_pdf(const result::Tree& tree, const Context& context);

}  // namespace everypath::report
