#pragma once

#include <algorithm>
#include <chrono>
#include <exception>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "analysis/commands.h"
#include "analysis/workers.h"
#include "cli/commands/invocation.h"
#include "cli/io/console.h"
#include "cli/io/progress.h"
#include "report/phrases.h"
#include "result/batch.h"

/// What the commands that take many functions share.
namespace everypath::cli {

template <typename Result>
using FunctionAnalysis = std::function<Result(const Function&, const Options&)>;

/// A fault in a file is met by each of its functions, but is reported once.
inline void drop_repeats(std::vector<result::Diagnostic>& errors) {
  std::set<std::tuple<std::string, Span, std::string>> seen;
  std::erase_if(errors, [&](const result::Diagnostic& error) {
    return !seen.emplace(error.place.file, error.place.span, error.message).second;
  });
}

/// Spreads the functions over threads. The order of the results does not depend on that.
template <typename Result>
result::Batch<Result> analyse_all(const Invocation& invocation,
                                  const FunctionAnalysis<Result>& analyse) {
  const auto start = std::chrono::steady_clock::now();
  const Selection selection = invocation.project.all_functions();
  const std::size_t count = selection.functions.size();
  const auto jobs_for_each = static_cast<unsigned>(
      std::max<std::size_t>(invocation.settings.jobs / std::max<std::size_t>(count, 1), 1));

  std::vector<std::optional<Result>> results(count);
  std::vector<std::optional<result::Diagnostic>> errors(count);
  Progress progress(count);
  for_each_index(count, invocation.settings.jobs, [&](std::size_t index) {
    if (*invocation.settings.options.interrupt) return;
    const Function& function = selection.functions[index];
    Options options = invocation.project.settings_of(function.target.path).options;
    options.shared_by_targets = count > 1 || invocation.settings.shard.count > 1;
    options.jobs = jobs_for_each;
    progress.begin(report::target_of(function.subject()));
    try {
      results[index] = analyse(function, options);
    } catch (const SourceError& error) {
      errors[index] = error.diagnostic();
    } catch (const UsageError& error) {
      errors[index] = {{function.target.path, {function.line, 1}}, error.what()};
    }
    progress.finish();
  });

  result::Batch<Result> batch{
      .errors = selection.errors, .skipped = selection.skipped, .has_fault = selection.has_fault};
  for (std::size_t index = 0; index < count; ++index) {
    if (results[index]) batch.results.push_back(std::move(*results[index]));
    if (errors[index]) batch.errors.push_back(*errors[index]);
    if (!results[index] && !errors[index]) ++batch.not_started;
  }
  drop_repeats(batch.errors);
  batch.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return batch;
}

/// Returns what `analyse` does, or what `on_fault` makes of an internal error, which must cost no
/// other function its result.
template <typename Analyse, typename OnFault>
auto containing_faults(Analyse analyse, OnFault on_fault) {
  try {
    return analyse();
  } catch (const SourceError&) {
    throw;
  } catch (const UsageError&) {
    throw;
  } catch (const std::exception& fault) {
    return on_fault(std::string(fault.what()));
  }
}

template <typename Result>
Status print_errors(const result::Batch<Result>& batch) {
  for (const result::Diagnostic& error : batch.errors) print_diagnostic(error);
  if (batch.has_fault) return Status::kInternalError;
  return batch.errors.empty() ? Status::kClean : Status::kBadInput;
}

}  // namespace everypath::cli
