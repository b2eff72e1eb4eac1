// `diff REVISION`: which functions a change has left as they were.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "analysis/sources/workspace.h"
#include "cli/arguments/format_choice.h"
#include "cli/commands/batch.h"
#include "cli/commands/runners.h"
#include "cli/io/files.h"
#include "environment/observations.h"
#include "result/review.h"

namespace everypath::cli {
namespace {

using result::DiffVerdict;

result::Diff compare_with_earlier(const Workspace& workspace, const Job& job,
                                  const Options& options) {
  try {
    return diff(workspace, job.earlier.target, job.function.target, options);
  } catch (const UsageError& mismatch) {  // a change may well give a function another signature
    return {.verdict = DiffVerdict::kUnsupported,
            .explanation = mismatch.what(),
            .first = {job.earlier.subject()},
            .second = {job.function.subject()}};
  }
}

/// A changed file that was imported as a library, as by an editable install; else empty.
std::string changed_library_among(const Workspace& workspace,
                                  const environment::Observations& observations,
                                  const Change& change) {
  std::string changed;
  workspace.bundles().walk(observations, [&](const environment::Observation& each) {
    if (changed.empty() && each.kind == environment::Observation::Kind::kLibraryFile) {
      const std::string real = identity_of(each.subject);
      if (std::ranges::count(change.earlier_files(), real, &SuppliedFile::path) > 0) changed = real;
    }
    return changed.empty();
  });
  return changed;
}

/// The two versions share their libraries, so a change in one of those makes no difference.
result::Diff review_function(const Workspace& workspace, const Job& job, const Options& options,
                             const Change& change) {
  const environment::Recording recording;
  result::Diff found = compare_with_earlier(workspace, job, options);
  if (found.verdict != DiffVerdict::kEquivalent) return found;
  const std::string library = changed_library_among(workspace, recording.observations(), change);
  if (library.empty()) return found;
  found.verdict = DiffVerdict::kUnknown;
  found.reasons = {result::Reason::kApproximate};
  found.explanation = fmt::format("{} has changed, but both versions import it as it is now",
                                  std::filesystem::proximate(library).string());
  return found;
}

/// Pairs each function with its earlier self. The others are new.
std::vector<Job> pair_up(const Project& project, const Selection& selection,
                         result::Review& review) {
  std::vector<Job> jobs;
  for (Job& job : jobs_for(project.settings(), selection.functions)) {
    const auto& [file, name] = job.function.target;
    const std::string earlier = project.change()->revision().path_of(file);
    const FileListing listing = list_functions(project.workspace_of(file), earlier);
    if (const FunctionEntry* entry = find_entry(listing, name)) {
      job.earlier = {{earlier, name}, entry->line};
      jobs.push_back(std::move(job));
    } else {
      review.added.push_back(job.function.subject());
    }
  }
  return jobs;
}

std::vector<result::Subject> removed_functions(const Project& project) {
  std::vector<result::Subject> removed;
  const Change& change = *project.change();
  for (const SuppliedFile& file : change.earlier_files()) {
    if (!project.takes_whole(file.path)) continue;
    const Workspace& workspace = project.workspace();
    const std::string shown = std::filesystem::proximate(file.path);
    const FileListing now = list_functions(workspace, shown);
    if (!now.errors.empty() && std::filesystem::exists(shown)) continue;
    for (const FunctionEntry& entry :
         list_functions(workspace, change.revision().path_of(shown)).checked) {
      if (!find_entry(now, entry.name)) removed.push_back({shown, entry.name, entry.line});
    }
  }
  return removed;
}

result::Comparison with_cause(const Change& change, result::Diff found) {
  const result::Subject& subject = found.second.subject;
  const changes::Touch touch =
      change.touch_of(subject.file, subject.line).value_or(changes::Touch());
  // The comparison passes every argument.
  if (touch.reaches_defaults && found.verdict == DiffVerdict::kEquivalent) {
    found.verdict = DiffVerdict::kUnknown;
    found.reasons = {result::Reason::kApproximate};
    found.explanation =
        "it is as before where every argument is passed, but a default may have changed";
  }
  return {std::move(found), touch.cause};
}

}  // namespace

Status review_command(const Invocation& invocation) {
  const auto start = std::chrono::steady_clock::now();
  const auto& format = choose_format<result::Review>(invocation.settings);
  const Project& project = invocation.project;
  const Selection selection = project.all_functions();
  result::Review review;
  review.revision = invocation.settings.revision;
  review.removed = removed_functions(project);
  const std::vector<Job> jobs = pair_up(project, selection, review);

  const auto analysis = [&](const Workspace& workspace, const Job& job, const Options& options) {
    return review_function(workspace, job, options, *project.change());
  };
  Pool<result::Diff> pool(project, analysis, invocation.settings.jobs);
  result::Batch<result::Diff> batch = batch_of(selection, run_jobs(pool, jobs));
  Status status = print_errors(batch);
  for (result::Diff& found : batch.results) {
    const result::Diff& last =
        review.results.emplace_back(with_cause(*project.change(), std::move(found))).diff;
    if (last.verdict == DiffVerdict::kDifferent) status = std::max(status, Status::kFound);
    if (last.verdict != DiffVerdict::kEquivalent)
      status = std::max(status, invocation.inconclusive(last.second.subject));
  }
  review.errors = batch.errors;
  review.skipped = batch.skipped;
  review.not_started = batch.not_started;
  review.seconds = seconds_since(start);
  invocation.write(format, review);
  return status;
}

}  // namespace everypath::cli
