#pragma once

#include <stdexcept>
#include <string>

namespace everypath::report {

/// Where a report is going.
struct Context {
  bool color = false;
  std::string output_path;  // empty for standard output
};

/// A report cannot be made, for a reason that the user can mend.
class ReportError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace everypath::report
