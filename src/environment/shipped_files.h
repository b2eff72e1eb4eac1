#pragma once

#include <cstdint>
#include <filesystem>

namespace everypath::environment {

/// Which of the host's files a program may read. All others are inputs, and are never opened.
enum class Shipment : std::uint8_t {
  kNone,
  kPackageData,  // source, or a file inside a package: an import may read it
  kReference,    // a distribution's metadata, a time zone or a message catalogue: any code may
};

/// What an absolute path is, whether or not it exists. A hidden file is nothing, and a link is no
/// more than what it leads to.
Shipment shipment_of(const std::filesystem::path& path);

}  // namespace everypath::environment
