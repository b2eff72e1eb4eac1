#pragma once

#include <cstdint>

namespace everypath {

/// Whose code it is. That decides which `raise` is deliberate, where a finding is placed, and what
/// a tree shows.
enum class Provenance : std::uint8_t {
  kProject,  // the packages of the targets, and the other modules under the project's root
  kLibrary,  // the standard library and installed packages, run from their source
  kModel,    // the prelude, which stands in for code of CPython's
};

}  // namespace everypath
