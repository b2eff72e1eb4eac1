#include "cli/workers/pool.h"

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "analysis/sources/dependencies.h"
#include "analysis/sources/workspace.h"
#include "cli/workers/losses.h"
#include "environment/observations.h"
#include "workers/codec.h"
#include "workers/last_words.h"

namespace everypath::cli {
namespace {

using environment::Observations;
using workers::decode;
using workers::encode;

struct Bundle {
  environment::Observation whole;
  Observations parts;
};

/// What a worker sends while it works.
using Report = std::variant<result::Finding, result::Tests, result::Tree, Observations, Bundle>;

template <typename Result>
constexpr bool kHasDrafts =
    std::is_same_v<Result, result::Tests> || std::is_same_v<Result, result::Tree>;

/// Tells whether the time that an analysis has taken was time for it to compute.
class Stopwatch {
 public:
  [[nodiscard]] bool was_starved() const {
    return 2 * (processor_time() - processor_start_) < std::chrono::steady_clock::now() - start_;
  }

 private:
  static std::chrono::microseconds processor_time() {
    std::chrono::microseconds total{};
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
      rusage usage{};
      getrusage(who, &usage);
      for (const timeval& part : {usage.ru_utime, usage.ru_stime})
        total += std::chrono::seconds(part.tv_sec) + std::chrono::microseconds(part.tv_usec);
    }
    return total;
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::microseconds processor_start_ = processor_time();
};

/// Only results of `check` are kept.
template <typename Result>
void judge_repeatability(Outcome<Result>& outcome, const Stopwatch& stopwatch) {
  if constexpr (std::is_same_v<Result, result::Check>) {
    const bool has_timed_out = outcome.result.stats.has_timed_out;
    // Otherwise it was the import that ran out of time, perhaps in another job.
    outcome.is_repeatable =
        has_timed_out || std::ranges::count(outcome.result.reasons, result::Reason::kTimeout) == 0;
    outcome.was_starved = has_timed_out && stopwatch.was_starved();
  }
}

}  // namespace

/// A job, and what is known of it so far.
template <typename Result>
struct Pool<Result>::Record {
  Job job;
  Listener listener;
  std::vector<result::Finding> bugs{};
  Result draft{};
  Observations observations{};

  void take_in(Report report, const Workspace& workspace) {
    if (auto* bundle = std::get_if<Bundle>(&report))
      return workspace.bundles().add(bundle->whole, std::move(bundle->parts));
    if (auto* news = std::get_if<Observations>(&report)) return observations.merge(*news);
    if constexpr (kHasDrafts<Result>) {
      if (auto* newer = std::get_if<Result>(&report)) draft = std::move(*newer);
    }
    if (!std::holds_alternative<result::Finding>(report)) return;
    bugs.push_back(std::get<result::Finding>(std::move(report)));
    if (listener.on_bug) listener.on_bug(bugs.back());
  }
};

template <typename Result>
Pool<Result>::Pool(const Project& project, Analysis<Result> analysis, unsigned most_workers,
                   Archive<Result>* archive)
    : project_(project),
      analysis_(std::move(analysis)),
      archive_(archive),
      supervisor_({.work =
                       [this](std::string_view request, const workers::Reporter& report) {
                         return work(decode<Job>(request), report);
                       },
                   .prepare =
                       [this](std::string_view request) {
                         const Job job = decode<Job>(request);
                         const Target& target = job.function.target;
                         import_ahead(project_.workspace_of(target.path), target, options_for(job));
                       }},
                  most_workers, project.settings().options.interrupt) {}

template <typename Result>
Options Pool<Result>::options_for(const Job& job) const {
  Options options = project_.settings_of(job.function.target.path).options;
  if (job.timeout) options.timeout = job.timeout;
  add_declared_inputs(project_.settings_of(job.function.target.path).declared_inputs,
                      job.function.target, options.inputs);
  options.shared_by_targets = job.is_one_of_many;
  options.jobs = job.workers;
  return options;
}

template <typename Result>
std::string Pool<Result>::work(const Job& job, const workers::Reporter& report) const {
  Observations held;  // they are in the worker's last words, and go ahead of the next message
  const auto flush = [&] {
    workers::forget_last_words();
    if (!held.empty()) report(encode(Report(std::exchange(held, {}))));
  };
  const auto send = [&](const auto& news) {
    flush();
    report(encode(Report(news)));
  };
  const environment::Bundles& bundles = workspace_for(job).bundles();
  const environment::Recording recording([&](const Observations& news) {
    bundles.walk(news, [&](const environment::Observation& each) {
      const Observations* parts = bundles.parts_of(each);
      if (!parts || !sent_bundles_.insert(parts).second) return false;
      send(Bundle{each, *parts});
      return true;
    });
    held.insert(news.begin(), news.end());
    if (!workers::add_last_words(encode(Report(news)))) flush();
  });
  Options options = options_for(job);
  options.on_bug = send;
  options.on_draft = send;
  options.on_tree_draft = send;
  const Target& target = job.function.target;
  if (!job.saved_inputs.empty()) options.saved_inputs = &job.saved_inputs;
  Outcome<Result> outcome;
  options.on_input = [&](const SavedInput& input) { outcome.inputs.push_back(input); };
  const Stopwatch stopwatch;
  try {
    outcome.result = analysis_(workspace_for(job), job, options);
  } catch (const SourceError& error) {
    outcome.error = error.diagnostic();
  } catch (const UsageError& error) {
    outcome.error = {{target.path, {job.function.line, 1}}, error.what()};
    outcome.is_misuse = true;
  }
  std::ranges::reverse(outcome.inputs);  // later ones are smaller, or get further
  keep_best_inputs(outcome.inputs);
  if (!options.interrupt || !*options.interrupt) judge_repeatability(outcome, stopwatch);
  flush();
  return encode(outcome);
}

template <typename Result>
void Pool<Result>::submit(Job job, Listener listener) {
  const auto record = std::make_shared<Record>(Record{std::move(job), std::move(listener)});
  supervisor_.submit({
      .begin = [this, record] { return begin(*record); },
      .on_reply =
          [this, record](std::string_view reply) { end(*record, decode<Outcome<Result>>(reply)); },
      .on_loss = [this, record](const workers::Loss& loss) { end_in_loss(*record, loss); },
      .on_report =
          [this, record](std::string_view report) {
            record->take_in(decode<Report>(report), workspace_for(record->job));
          },
      .affinity = record->job.function.target.path,  // each worker imports a file for itself
  });
}

template <typename Result>
std::optional<std::string> Pool<Result>::begin(Record& record) {
  if (record.listener.on_start && !record.listener.on_start(record.job)) return std::nullopt;
  if (auto known =
          archive_ ? archive_->recall(record.job, options_for(record.job)) : std::nullopt) {
    if (record.listener.on_end) record.listener.on_end(std::move(*known));
    return std::nullopt;
  }
  const auto lost = lost_imports_.find(record.job.function.target.path);
  if (lost == lost_imports_.end()) return encode(record.job);
  end_in_loss(record, lost->second);
  return std::nullopt;
}

template <typename Result>
void Pool<Result>::end(Record& record, Outcome<Result> outcome) {
  workspace_for(record.job).take_note(record.observations);
  if (archive_)
    archive_->remember(record.job, options_for(record.job), outcome, record.observations);
  if (record.listener.on_end) record.listener.on_end(std::move(outcome));
}

template <typename Result>
void Pool<Result>::end_in_loss(Record& record, const workers::Loss& loss) {
  if (loss.phase == Enforcement::Phase::kImport)
    lost_imports_.emplace(record.job.function.target.path, loss);
  Outcome<Result> outcome{.fault = loss.limit ? "" : loss.cause};
  // An import tells what it has observed only at its end.
  outcome.is_repeatable = loss.limit == Limit::kTime && loss.phase == Enforcement::Phase::kAnalysis;
  outcome.result = std::move(record.draft);
  describe_loss({record.job, loss, record.bugs}, outcome.result);
  end(record, std::move(outcome));
}

template <typename Result>
Result analyse_one(const Project& project, const Analysis<Result>& analysis, Job job) {
  job.workers = project.settings().jobs;
  Outcome<Result> outcome;
  describe_loss({job, {.limit = Limit::kInterrupt}, {}}, outcome.result);  // unless it starts
  Pool<Result> pool(project, analysis, 1);
  pool.submit(job, {.on_end = [&](Outcome<Result> ended) { outcome = std::move(ended); }});
  pool.finish();
  if (outcome.is_misuse) throw UsageError(outcome.error->message);
  if (outcome.error) throw SourceError(*outcome.error);
  if (!outcome.fault.empty()) throw std::runtime_error(outcome.fault);
  return std::move(outcome.result);
}

#define EVERYPATH_POOL_OF(Kind)      \
  template class Pool<result::Kind>; \
  template result::Kind analyse_one(const Project&, const Analysis<result::Kind>&, Job)
EVERYPATH_POOL_OF(Check);
EVERYPATH_POOL_OF(Diff);
EVERYPATH_POOL_OF(Run);
EVERYPATH_POOL_OF(Selfcheck);
EVERYPATH_POOL_OF(Tests);
EVERYPATH_POOL_OF(Tree);
#undef EVERYPATH_POOL_OF

}  // namespace everypath::cli
