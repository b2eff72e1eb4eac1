#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace everypath::report {

/// Where a report is going.
struct Context {
  enum class Detail : std::uint8_t { kQuiet, kUsual, kVerbose, kCompact };

  bool color = false;
  std::string output_path;  // empty for standard output
  Detail detail = Detail::kUsual;
};

/// A report cannot be made, for a reason that the user can mend.
class ReportError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace everypath::report
