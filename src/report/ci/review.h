#pragma once

#include <string>

#include "report/context.h"
#include "result/review.h"

namespace everypath::report {

std::string to_text(const result::Review& review, const Context& context);
/// The same as a comment on a pull request.
std::string to_markdown(const result::Review& review, const Context& context);

}  // namespace everypath::report
