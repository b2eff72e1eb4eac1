#pragma once

#include <cstdint>

namespace everypath::cli {

/// How a command ends. Where several apply, the latest here wins.
enum class Status : std::uint8_t {
  kClean,
  kInconclusive,
  kFound,
  kBadInput,
  kInternalError,
  kInterrupted,
};

constexpr int exit_code(Status status) {
  switch (status) {
    case Status::kClean:
      return 0;
    case Status::kFound:
      return 1;
    case Status::kBadInput:
      return 2;
    case Status::kInconclusive:
      return 3;
    case Status::kInterrupted:
      return 130;
    case Status::kInternalError:
      break;
  }
  return 70;  // EX_SOFTWARE
}

}  // namespace everypath::cli
