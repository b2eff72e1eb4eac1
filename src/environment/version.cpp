#include "environment/version.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>

#include "environment/files.h"

namespace everypath::environment {
namespace {

/// The first `count` of the three numbers were written; the others are 0.
struct Release {
  std::array<std::uint16_t, 3> numbers{};
  std::size_t count = 0;
};

Release read_release(std::string_view text) {
  Release release;
  while (release.count < release.numbers.size()) {
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), release.numbers[release.count]);
    if (error != std::errc()) break;
    ++release.count;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    if (!text.starts_with('.')) break;
    text.remove_prefix(1);
  }
  return release;
}

bool clause_admits(std::string_view clause, PythonVersion version) {
  const std::size_t split = std::min(clause.find_first_not_of("<>=!~"), clause.size());
  const std::string_view relation = clause.substr(0, split);
  const Release bound = read_release(trimmed(clause.substr(split)));
  if (bound.count == 0) return true;
  const std::array actual{version.major, version.minor, version.micro};
  const auto shares = [&](std::size_t count) {
    return std::equal(actual.begin(), actual.begin() + count, bound.numbers.begin());
  };
  const bool matches = shares(clause.ends_with(".*") ? bound.count : actual.size());
  if (relation == "==" || relation == "===") return matches;
  if (relation == "!=") return !matches;
  if (relation == "~=") return actual >= bound.numbers && shares(bound.count - 1);
  if (relation == ">=") return actual >= bound.numbers;
  if (relation == "<=") return actual <= bound.numbers;
  if (relation == ">") return actual > bound.numbers;
  if (relation == "<") return actual < bound.numbers;
  return true;
}

}  // namespace

std::optional<PythonVersion> parse_version(std::string_view text) {
  const auto [numbers, count] = read_release(text);
  if (count < 2) return std::nullopt;
  return PythonVersion{numbers[0], numbers[1], numbers[2]};
}

std::string dotted(PythonVersion version) {
  return fmt::format("{}.{}.{}", version.major, version.minor, version.micro);
}

std::string short_name(PythonVersion version) {
  return fmt::format("python{}.{}", version.major, version.minor);
}

bool is_supported(PythonVersion version) {
  version.micro = 0;
  return kOldestPython <= version && version <= kNewestPython;
}

bool admits(std::string_view specifier, PythonVersion version) {
  return std::ranges::all_of(fields_of(specifier, ","), [&](std::string_view clause) {
    return clause_admits(clause, version);
  });
}

}  // namespace everypath::environment
