#pragma once

#include <cstddef>
#include <string_view>

namespace everypath::cli {

/// A bar on standard error, if that is a terminal. It leaves nothing behind.
class Progress {
 public:
  explicit Progress(std::size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void begin(std::string_view name);
  void finish();
  /// Makes room for other output. The next `begin` draws it again.
  static void erase_bar();

 private:
  const bool shown_;
  const std::size_t total_;
  std::size_t done_ = 0;
};

}  // namespace everypath::cli
