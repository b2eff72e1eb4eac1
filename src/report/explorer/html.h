#pragma once

#include <string>

#include "report/context.h"
#include "result/batch.h"
#include "result/tree.h"

namespace everypath::report {

/// The explorer, with its data, as one page that needs no network.
std::string to_html(const result::CheckBatch& batch, const Context& context);
std::string to_html(const result::Tree& tree, const Context& context);

}  // namespace everypath::report
