#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/cache/cache.h"
#include "cli/commands/baseline.h"
#include "cli/lsp/verdicts.h"
#include "cli/project/project.h"
#include "cli/workers/pool.h"

namespace everypath::cli::lsp {

/// `check` on one version of a document, which fills in its verdicts as they come. Destroying it
/// ends its workers, and gives back all that it has read.
class DocumentCheck {
 public:
  /// The function that was edited last goes first. `unsaved` stands for those files.
  /// Throws `UsageError` or `SourceError` for a fault in the configuration.
  DocumentCheck(const Settings& invoked, const TextDocument& document, Verdicts& verdicts,
                std::vector<SuppliedFile> unsaved);

  [[nodiscard]] const std::string& uri() const { return document_.uri; }
  [[nodiscard]] bool is_done() const { return pool_.is_idle(); }
  /// Works for a moment. It returns sooner, and true, if `descriptor` can be read.
  bool advance(int descriptor) { return pool_.wait(descriptor); }
  /// Whether the verdicts have changed since the last call.
  bool take_news() { return std::exchange(has_news_, false); }

 private:
  void submit(const FunctionVerdict& function);
  void take_bug(const std::string& name, const result::Finding& finding);
  void take_outcome(const std::string& name, Outcome<result::Check> outcome);
  [[nodiscard]] bool is_judged_by_callers(const std::string& name) const;
  /// The same checks, after `judge_by_callers`.
  [[nodiscard]] std::vector<result::Check> judged(std::vector<result::Check> checks) const;
  void show(result::Check check, bool is_final);

  const TextDocument& document_;
  Verdicts& verdicts_;
  const Settings settings_;
  const Baseline baseline_;
  const Project project_;
  Cache cache_;
  Pool<result::Check> pool_;
  std::vector<result::Check> checks_;  // that have ended, as they came from the workers
  std::size_t jobs_left_ = 0;
  bool has_news_ = true;
};

}  // namespace everypath::cli::lsp
