#include "cli/cache/verifier.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "analysis/sources/dependencies.h"
#include "analysis/sources/workspace.h"
#include "cli/io/files.h"
#include "workers/codec.h"

namespace everypath::cli {

using environment::Observation;
using environment::Observations;

bool Verifier::holds(const Observation& observation) {
  const auto [known, is_new] = holds_.try_emplace(observation);
  if (!is_new) return known->second;
  const Observations* parts = parts_of(observation);
  known->second = parts ? std::ranges::all_of(*parts, [&](const auto& it) { return holds(it); })
                        : still_holds(workspace_, observation);
  return known->second;
}

bool Verifier::is_outdated(const Observation& observation) {
  if (observation.kind == Observation::Kind::kProjectFile) return !holds(observation);
  if (observation.kind != Observation::Kind::kBundle) return false;
  const auto [known, is_new] = outdated_bundles_.try_emplace(observation);
  if (!is_new) return known->second;
  const Observations* parts = parts_of(observation);
  known->second =
      !parts || std::ranges::any_of(*parts, [&](const auto& it) { return is_outdated(it); });
  return known->second;
}

void Verifier::keep_bundles(const Observations& observations) {
  workspace_.bundles().walk(observations, [&](const Observation& each) {
    const Observations* parts = workspace_.bundles().parts_of(each);
    if (!parts || !written_.insert(each).second) return false;
    folder_.write(key_of_bundle(each), workers::encode(*parts));
    return true;
  });
}

const Observations* Verifier::parts_of(const Observation& observation) {
  environment::Bundles& bundles = workspace_.bundles();
  if (observation.kind == Observation::Kind::kBundle && !bundles.parts_of(observation)) {
    try {
      if (const auto bytes = folder_.read(key_of_bundle(observation)))
        bundles.add(observation, workers::decode<Observations>(*bytes));
    } catch (const std::exception&) {
      return nullptr;
    }
  }
  return bundles.parts_of(observation);
}

std::string Verifier::key_of_bundle(const Observation& bundle) const {
  const environment::Interpreter* python = workspace_.python();
  return fmt::format("bundle\n{}\n{}\n{}", bundle.subject, absolute_path(".").native(),
                     python ? python->executable.native() : "");
}

}  // namespace everypath::cli
