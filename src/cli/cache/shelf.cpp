#include "cli/cache/shelf.h"

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <utility>

#include "analysis/sources/workspace.h"
#include "cli/io/files.h"
#include "workers/codec.h"
#include "workers/supervisor.h"

namespace everypath::cli {
namespace {

using environment::Observation;
using environment::Observations;

/// Enough for each pass over a project, under two sets of flags.
constexpr std::size_t kResultsOfAFunction = 8;

/// While it is, a search that was starved of time would get no further.
bool is_machine_busy() {
  double load = 0;
  return getloadavg(&load, 1) == 1 && load > workers::available_cores();
}

}  // namespace

Shelf::Shelf(const CacheFolder& folder, std::string path, Verifier& verifier)
    : path_(std::move(path)), verifier_(verifier) {
  try {
    if (const auto bytes = folder.read(absolute_path(path_).native()))
      file_ = workers::decode<CachedFile>(*bytes);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is rebuilt
  }
  for (const auto& [name, function] : file_.functions) earlier_inputs_[name] = function.inputs;
}

std::uint32_t Shelf::place_of(const Observation& observation) {
  for (auto at = static_cast<std::uint32_t>(places_.size()); at < file_.table.size(); ++at)
    places_.emplace(file_.table[at], at);
  const auto [found, is_new] = places_.try_emplace(observation, file_.table.size());
  if (is_new) file_.table.push_back(observation);
  return found->second;
}

const result::Check* Shelf::find(const std::string& name, const std::string& key) {
  std::vector<CachedResult>& results = file_.functions[name].results;
  const auto found = std::ranges::find(results, key, &CachedResult::key);
  const auto is_unchanged = [&](std::uint32_t at) { return holds(at); };
  if (found == results.end() || (found->was_starved && !is_machine_busy()) ||
      !std::ranges::all_of(found->observations, is_unchanged))
    return nullptr;
  Observations observations;
  for (const std::uint32_t at : found->observations) {
    if (noted_.insert(at).second) observations.insert(file_.table[at]);
  }
  verifier_.workspace().take_note(observations);
  std::rotate(results.begin(), found, found + 1);
  return &results.front().result;
}

void Shelf::add_result(const std::string& name, const std::string& key,
                       const Outcome<result::Check>& outcome, const Observations& observations) {
  CachedResult cached{key, {}, outcome.result, outcome.was_starved};
  for (const Observation& each : observations) cached.observations.push_back(place_of(each));
  std::vector<CachedResult>& results = file_.functions[name].results;
  std::erase_if(results, [&](const CachedResult& other) { return other.key == key; });
  results.insert(results.begin(), std::move(cached));
  results.resize(std::min(results.size(), kResultsOfAFunction));
  has_news_ = true;
}

void Shelf::add_inputs(const std::string& name, const std::vector<SavedInput>& news) {
  std::vector<SavedInput>& inputs = file_.functions[name].inputs;
  inputs.insert(inputs.begin(), news.begin(), news.end());
  keep_best_inputs(inputs);
  has_news_ = has_news_ || !news.empty();
}

void Shelf::save(CacheFolder& folder) {
  if (!std::exchange(has_news_, false)) return;
  const CachedFile kept = without_outdated();
  verifier_.keep_bundles({kept.table.begin(), kept.table.end()});
  folder.write(absolute_path(path_).native(), workers::encode(kept));
}

bool Shelf::holds(std::uint32_t at) {
  if (at >= file_.table.size()) return false;
  if (holds_.size() <= at) holds_.resize(file_.table.size());
  if (!holds_[at]) holds_[at] = verifier_.holds(file_.table[at]);
  return *holds_[at];
}

Shelf::CachedFile Shelf::without_outdated() {
  const auto is_outdated = [&](std::uint32_t at) {
    return at >= file_.table.size() || verifier_.is_outdated(file_.table[at]);
  };
  CachedFile kept;
  std::map<std::uint32_t, std::uint32_t> places;
  const FileListing listing = list_functions(verifier_.workspace(), path_);
  for (const auto* entries : {&listing.checked, &listing.others}) {
    for (const FunctionEntry& entry : *entries) {
      CachedFunction& function = kept.functions[entry.name] = file_.functions[entry.name];
      std::erase_if(function.results, [&](const CachedResult& cached) {
        return std::ranges::any_of(cached.observations, is_outdated);
      });
      for (CachedResult& cached : function.results) {
        for (std::uint32_t& at : cached.observations) {
          const auto [place, is_new] = places.try_emplace(at, kept.table.size());
          if (is_new) kept.table.push_back(file_.table[at]);
          at = place->second;
        }
      }
    }
  }
  return kept;
}

}  // namespace everypath::cli
