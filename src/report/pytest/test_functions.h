#pragma once

#include <string>
#include <vector>

#include "report/pytest/imports.h"
#include "result/tests.h"

namespace everypath::report {

/// The source of the pytest functions for the cases. Those that read alike share a table.
std::vector<std::string> test_functions(const result::Tests& tests, Imports& imports);

}  // namespace everypath::report
