#include "environment/shipped_files.h"

#include <algorithm>
#include <optional>

#include "environment/files.h"
#include "support/ranges.h"

namespace everypath::environment {
namespace {

/// One that is not installed counts too, since Python looks in several places.
bool is_zone_database(const fs::path& folder) {
  return is_file(folder / "UTC") || (!is_folder(folder) && !is_file(folder));
}

Shipment shipment_by_name(const fs::path& path) {
  // That entry of the time zone database tells where the host is.
  if (path.filename() == "localtime") return Shipment::kNone;
  for (fs::path folder = path; folder.has_filename(); folder = folder.parent_path()) {
    if (folder.filename().native().starts_with('.')) return Shipment::kNone;
    if (folder == path && path.extension() == ".py" && is_file(path)) return Shipment::kPackageData;
    const bool is_metadata =
        folder.extension() == ".dist-info" || folder.extension() == ".egg-info";
    if (is_metadata && (is_folder(folder) || is_file(folder))) return Shipment::kReference;
    if (folder.filename() == "zoneinfo" && is_zone_database(folder)) return Shipment::kReference;
    if (!is_file(folder / "__init__.py")) continue;
    const bool is_zone = contains(folder, "tzdata");
    return is_zone || path.extension() == ".mo" ? Shipment::kReference : Shipment::kPackageData;
  }
  return Shipment::kNone;
}

}  // namespace

Shipment shipment_of(const fs::path& path) {
  if (!path.is_absolute()) return Shipment::kNone;
  const Shipment named = shipment_by_name(normalized(path));
  if (named == Shipment::kNone) return named;
  const std::optional<fs::path> real = real_path(path);
  return real ? std::min(named, shipment_by_name(*real)) : Shipment::kNone;
}

}  // namespace everypath::environment
