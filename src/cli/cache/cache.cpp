#include "cli/cache/cache.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <set>
#include <utility>
#include <vector>

#include "analysis/dependencies.h"
#include "cli/cache/key.h"
#include "cli/io/files.h"
#include "environment/variables.h"
#include "workers/codec.h"
#include "workers/supervisor.h"

namespace everypath::cli {
namespace {

using environment::Observation;
using environment::Observations;

/// Enough for each pass over a project, under two sets of flags.
constexpr std::size_t kResultsOfAFunction = 8;
constexpr std::chrono::seconds kTimeBetweenSaves{10};

struct CachedResult {
  std::string key;
  std::vector<std::uint32_t> observations;  // in the table of its file
  result::Check result;
  bool was_starved = false;
};

struct CachedFunction {
  std::vector<CachedResult> results;  // the last used comes first
  std::vector<SavedInput> inputs;
};

/// The functions of one file make much the same observations, so they share a table.
struct CachedFile {
  std::vector<Observation> table;
  std::map<std::string, CachedFunction> functions;
};

/// Gives each observation one place in a table.
class ObservationIndex {
 public:
  explicit ObservationIndex(std::vector<Observation>& table) : table_(table) {}

  std::uint32_t place_of(const Observation& observation) {
    for (auto at = static_cast<std::uint32_t>(places_.size()); at < table_.size(); ++at)
      places_.emplace(table_[at], at);
    const auto [found, is_new] = places_.try_emplace(observation, table_.size());
    if (is_new) table_.push_back(observation);
    return found->second;
  }

 private:
  std::vector<Observation>& table_;
  std::map<Observation, std::uint32_t> places_;
};

/// While it is, a search that was starved of time would get no further.
bool is_machine_busy() {
  double load = 0;
  return getloadavg(&load, 1) == 1 && load > workers::available_cores();
}

CachedFile read_cached_file(const CacheFolder& folder, const std::string& file) {
  try {
    if (const auto bytes = folder.read(absolute_path(file).native()))
      return workers::decode<CachedFile>(*bytes);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is rebuilt
  }
  return {};
}

}  // namespace

/// What is kept for one file.
class Cache::Shelf {
 public:
  Shelf(std::string path, CachedFile file, const Workspace& workspace,
        std::map<Observation, bool>& verified)
      : path_(std::move(path)), file_(std::move(file)), workspace_(workspace), verified_(verified) {
    for (const auto& [name, function] : file_.functions) earlier_inputs_[name] = function.inputs;
  }

  /// Those of earlier runs. This run's own would only be tried on the same code again.
  const std::vector<SavedInput>& earlier_inputs(const std::string& name) {
    return earlier_inputs_[name];
  }

  /// Null unless there is one that still holds.
  const result::Check* find(const std::string& name, const std::string& key) {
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
    take_note(workspace_, observations);
    std::rotate(results.begin(), found, found + 1);
    return &results.front().result;
  }

  void add_result(const std::string& name, const std::string& key,
                  const Outcome<result::Check>& outcome, const Observations& observations) {
    CachedResult cached{key, {}, outcome.result, outcome.was_starved};
    for (const Observation& each : observations)
      cached.observations.push_back(index_.place_of(each));
    std::vector<CachedResult>& results = file_.functions[name].results;
    std::erase_if(results, [&](const CachedResult& other) { return other.key == key; });
    results.insert(results.begin(), std::move(cached));
    results.resize(std::min(results.size(), kResultsOfAFunction));
    has_news_ = true;
  }

  void add_inputs(const std::string& name, const std::vector<SavedInput>& news) {
    std::vector<SavedInput>& inputs = file_.functions[name].inputs;
    inputs.insert(inputs.begin(), news.begin(), news.end());
    keep_best_inputs(inputs);
    has_news_ = has_news_ || !news.empty();
  }

  void save(CacheFolder& folder) {
    if (std::exchange(has_news_, false))
      folder.write(absolute_path(path_).native(), workers::encode(without_outdated()));
  }

 private:
  bool holds(std::uint32_t at) {
    if (at >= file_.table.size()) return false;
    if (holds_.size() <= at) holds_.resize(file_.table.size());
    if (!holds_[at]) {
      const auto [known, is_new] = verified_.try_emplace(file_.table[at]);
      if (is_new) known->second = still_holds(workspace_, file_.table[at]);
      holds_[at] = known->second;
    }
    return *holds_[at];
  }

  /// Without the functions that are gone, and the results for other texts of the project.
  CachedFile without_outdated() {
    const auto is_outdated = [&](std::uint32_t at) {
      return at >= file_.table.size() ||
             (file_.table[at].kind == Observation::Kind::kProjectFile && !holds(at));
    };
    CachedFile kept;
    std::map<std::uint32_t, std::uint32_t> places;
    const FileListing listing = list_functions(workspace_, path_);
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

  std::string path_;
  CachedFile file_;
  const Workspace& workspace_;
  std::map<Observation, bool>& verified_;
  std::vector<std::optional<bool>> holds_;  // the same, by the places in the table
  std::set<std::uint32_t> noted_;
  ObservationIndex index_{file_.table};
  std::map<std::string, std::vector<SavedInput>> earlier_inputs_;
  bool has_news_ = false;
};

Cache::Cache(const Project& project) : project_(project) {
  const std::string veto = environment::process_variable("EVERYPATH_NO_CACHE");
  if ((veto.empty() || veto == "0") && project.is_on_disk())
    folder_ = CacheFolder::around(project.first_path());
}

Cache::~Cache() = default;

Cache::Shelf* Cache::shelf_for(const std::string& file) {
  if (!folder_ || !project_.settings_of(file).uses_cache) return nullptr;
  std::unique_ptr<Shelf>& shelf = shelves_[file];
  if (!shelf) {
    const Workspace& workspace = project_.workspace_of(file);
    shelf = std::make_unique<Shelf>(file, read_cached_file(*folder_, file), workspace,
                                    verified_[&workspace]);
  }
  return shelf.get();
}

std::optional<Outcome<result::Check>> Cache::recall(Job& job, const Options& options) {
  const Target& target = job.function.target;
  Shelf* shelf = shelf_for(target.path);
  if (!shelf) return std::nullopt;
  const std::vector<SavedInput>& inputs = shelf->earlier_inputs(target.name);
  const std::string key = key_of(target, options, project_.python_of(target.path));
  if (const result::Check* found = shelf->find(target.name, key))
    return Outcome<result::Check>{.result = *found, .inputs = inputs, .is_from_cache = true};
  job.saved_inputs = inputs;
  return std::nullopt;
}

void Cache::remember(const Job& job, const Options& options, const Outcome<result::Check>& outcome,
                     const Observations& observations) {
  const Target& target = job.function.target;
  Shelf* shelf = shelf_for(target.path);
  if (!shelf || outcome.error) return;
  shelf->add_inputs(target.name, outcome.inputs);
  if (outcome.is_repeatable) {
    shelf->add_result(target.name, key_of(target, options, project_.python_of(target.path)),
                      outcome, observations);
  }
  if (std::chrono::steady_clock::now() - last_saved_ > kTimeBetweenSaves) save();
}

void Cache::save() {
  for (const auto& [file, shelf] : shelves_) shelf->save(*folder_);
  last_saved_ = std::chrono::steady_clock::now();
}

}  // namespace everypath::cli
