#pragma once

#include <cstdlib>
#include <functional>
#include <string>

namespace everypath::environment {

/// Looks up an environment variable. One that is not set is empty.
using Variables = std::function<std::string(const char* name)>;

inline std::string process_variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace everypath::environment
