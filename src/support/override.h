#pragma once

#include <utility>

namespace everypath {

/// Gives a variable another value until the end of the scope.
template <typename T>
class Override {
 public:
  Override(T& variable, T value)
      : variable_(variable), earlier_(std::exchange(variable, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = std::move(earlier_); }

 private:
  T& variable_;
  T earlier_;
};

}  // namespace everypath
