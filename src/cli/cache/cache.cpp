#include "cli/cache/cache.h"

#include <vector>

#include "cli/cache/key.h"
#include "environment/variables.h"

namespace everypath::cli {
namespace {

constexpr std::chrono::seconds kTimeBetweenSaves{10};

}  // namespace

Cache::Cache(const Project& project) : project_(project) {
  const std::string veto = environment::process_variable("EVERYPATH_NO_CACHE");
  if ((veto.empty() || veto == "0") && project.is_on_disk())
    folder_ = CacheFolder::around(project.first_path());
}

Shelf* Cache::shelf_for(const std::string& file) {
  if (!folder_ || !project_.settings_of(file).uses_cache) return nullptr;
  const Workspace& workspace = project_.workspace_of(file);
  Verifier& verifier = verifiers_.try_emplace(&workspace, *folder_, workspace).first->second;
  return &shelves_.try_emplace(file, *folder_, file, verifier).first->second;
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
                     const environment::Observations& observations) {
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
  for (auto& [file, shelf] : shelves_) shelf.save(*folder_);
  last_saved_ = std::chrono::steady_clock::now();
}

}  // namespace everypath::cli
