#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>

#include "support/ucd/ucd.h"

namespace everypath::ucd {
namespace {

/// The characters from `first` to `last` are all like `kRecords[record]`.
struct Run {
  std::uint32_t first;
  std::uint32_t last;
  std::uint32_t record;
};

/// The first edition covers every character. Any other lists where it differs from the first.
struct Edition {
  std::string_view version;
  std::span<const Run> runs;
};

#include "support/ucd/properties.inc"

const Character* listed_in(const Edition& edition, std::uint32_t code) {
  const auto run = std::ranges::lower_bound(edition.runs, code, {}, &Run::last);
  return run != edition.runs.end() && run->first <= code ? &kRecords[run->record] : nullptr;
}

}  // namespace

const Character* character(std::string_view version, char32_t code) {
  const Edition* edition = std::ranges::find(kEditions, version, &Edition::version);
  if (edition == std::end(kEditions)) return nullptr;
  const Character* changed = listed_in(*edition, code);
  return changed ? changed : listed_in(kEditions[0], code);
}

}  // namespace everypath::ucd
