#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/context.h"

namespace everypath::cli {

/// Standard output, or the file of `-o`.
class Destination {
 public:
  /// Throws `UsageError` where it is plain already that the file cannot be written.
  explicit Destination(std::string path,
                       report::Context::Detail detail = report::Context::Detail::kUsual);

  /// Throws `UsageError` if the destination is one of these files, under any name.
  void protect(const std::vector<std::string>& analysed) const;
  /// Whether it is a file that is there already.
  [[nodiscard]] bool would_replace() const;
  [[nodiscard]] report::Context context() const;
  void write(std::string_view text) const;

 private:
  void refuse_read_only() const;

  std::string path_;
  report::Context::Detail detail_;
};

}  // namespace everypath::cli
