#include "environment/bundles.h"

#include <fmt/format.h>

#include <cstddef>
#include <iterator>
#include <utility>

#include "environment/digest.h"

namespace everypath::environment {
namespace {

constexpr std::size_t kFewestInABundle = 64;

std::string digest_of_parts(const Observations& parts) {
  std::string text;
  for (const auto& [kind, subject, detail, answer] : parts) {
    fmt::format_to(std::back_inserter(text), "{} {} {} {} {}{}{}", static_cast<int>(kind),
                   subject.size(), detail.size(), answer.size(), subject, detail, answer);
  }
  return digest_of(text);
}

}  // namespace

Observations Bundles::bundle(const std::string& name, Observations parts) {
  if (parts.size() < kFewestInABundle) return parts;
  const Observation made{Observation::Kind::kBundle, name, "", digest_of_parts(parts)};
  parts_.try_emplace(made, std::move(parts));
  return {made};
}

void Bundles::add(const Observation& bundle, Observations parts) {
  if (bundle.answer == digest_of_parts(parts)) parts_[bundle].merge(parts);
}

const Observations* Bundles::parts_of(const Observation& observation) const {
  if (observation.kind != Observation::Kind::kBundle) return nullptr;
  const auto found = parts_.find(observation);
  return found == parts_.end() ? nullptr : &found->second;
}

void Bundles::walk(const Observations& observations,
                   FunctionRef<bool(const Observation&)> visit) const {
  for (const Observation& each : observations) {
    if (const Observations* parts = visit(each) ? parts_of(each) : nullptr) walk(*parts, visit);
  }
}

}  // namespace everypath::environment
