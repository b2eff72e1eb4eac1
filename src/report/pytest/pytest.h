#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/context.h"
#include "result/batch.h"

namespace everypath::report {

/// How every generated file begins.
inline constexpr std::string_view kPytestHeading = R"("""Tests written by everypath)";

/// Whether pytest can import the function: not minipy, SIMPL, or top-level code.
bool is_importable(const result::Subject& subject);

/// A pytest file for the importable functions, which works where `context` says it will be.
std::string to_pytest(const result::TestsBatch& batch, const Context& context);
/// The same for one of several files that pytest runs together, which test the `modules`.
std::string to_pytest_among(const result::TestsBatch& batch, const Context& context,
                            const std::vector<std::string>& modules);

}  // namespace everypath::report
