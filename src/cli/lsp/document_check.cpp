#include "cli/lsp/document_check.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "analysis/triage/triage.h"
#include "cli/arguments/command_line.h"

namespace everypath::cli::lsp {
namespace {

Settings settings_of_check(const Settings& invoked, const std::string& path) {
  Settings base = invoked;
  base.command = Command::kCheck;
  base.targets = {path};
  Settings settings = settings_at(base, path);
  if (settings.jobs == 0) settings.jobs = invoked.jobs;
  return settings;
}

}  // namespace

DocumentCheck::DocumentCheck(const Settings& invoked, const TextDocument& document,
                             Verdicts& verdicts, std::vector<SuppliedFile> unsaved)
    : document_(document),
      verdicts_(verdicts),
      settings_(settings_of_check(invoked, document.path)),
      baseline_(settings_.baseline, /*may_be_missing=*/true),
      project_(settings_, std::move(unsaved)),
      cache_(project_),
      pool_(project_, analysis_of(check), settings_.jobs, &cache_) {
  const Selection selection = project_.all_functions();
  std::vector<FunctionEntry> entries;
  if (!selection.functions.empty())
    entries = list_functions(project_.workspace(), document.path).checked;
  std::erase_if(entries, [&](const FunctionEntry& entry) {
    return std::ranges::none_of(selection.functions, [&](const Function& function) {
      return function.target.name == entry.name;
    });
  });
  for (FunctionEntry& entry : entries) {
    if (entry.name == result::kTopLevel) entry.last_line = document.line_count();
  }
  verdicts.restart(document, entries, selection.errors);
  if (entries.empty()) return;
  std::vector<const FunctionVerdict*> order;
  for (const FunctionVerdict& function : verdicts.functions()) order.push_back(&function);
  std::ranges::stable_sort(order, std::greater(), [](const FunctionVerdict* function) {
    return std::pair(function->last_edit, !function->check.verdict);
  });
  for (const FunctionVerdict* function : order) submit(*function);
}

void DocumentCheck::submit(const FunctionVerdict& function) {
  const std::string& name = function.entry.name;
  ++jobs_left_;
  pool_.submit(
      {.function = {{document_.path, name}, function.entry.line}, .is_one_of_many = true},
      {.on_bug = [this, name](const result::Finding& finding) { take_bug(name, finding); },
       .on_end = [this, name](
                     Outcome<result::Check> outcome) { take_outcome(name, std::move(outcome)); }});
}

bool DocumentCheck::is_judged_by_callers(const std::string& name) const {
  const bool may_be_private = name.starts_with('_') || name.find("._") != std::string::npos;
  return may_be_private && !name.ends_with('_') &&
         settings_.heeds_callers.value_or(!settings_.only_contracts);
}

void DocumentCheck::take_bug(const std::string& name, const result::Finding& finding) {
  if (is_judged_by_callers(name)) return;
  const FunctionVerdict& function = *verdicts_.find(name);
  result::Check partial{.subject = {document_.path, name, function.entry.line},
                        .verdict = result::Verdict::kBug};
  if (function.is_current) partial.findings = function.check.findings;
  partial.findings.push_back(finding);
  show(std::move(partial), /*is_final=*/false);
}

void DocumentCheck::take_outcome(const std::string& name, Outcome<result::Check> outcome) {
  FunctionVerdict& function = *verdicts_.find(name);
  function.error = outcome.error;
  result::Check& checked = outcome.result;
  checked.subject = {document_.path, name, function.entry.line};
  checks_.push_back(checked);
  const auto may_change = [&](const result::Check& any) {
    return is_judged_by_callers(any.subject.function) && any.verdict != result::Verdict::kProved;
  };
  const bool must_wait = may_change(checked) && !checked.findings.empty();
  if (--jobs_left_ == 0) cache_.save();
  if (jobs_left_ > 0 || std::ranges::none_of(checks_, may_change)) {
    show(must_wait ? judged({checked})[0] : checked, /*is_final=*/true);
    return;
  }
  for (result::Check& each : judged(checks_)) show(std::move(each), /*is_final=*/true);
}

std::vector<result::Check> DocumentCheck::judged(std::vector<result::Check> checks) const {
  std::vector<Triaged> triaged;
  for (result::Check& each : checks)
    triaged.push_back({&each, &project_.workspace(), is_judged_by_callers(each.subject.function)});
  judge_by_callers(triaged);
  return checks;
}

void DocumentCheck::show(result::Check check, bool is_final) {
  if (settings_.wants_high_confidence) keep_confident_findings(check);
  for (result::Finding& finding : check.findings) finding.is_in_baseline = baseline_.lists(finding);
  FunctionVerdict& function = *verdicts_.find(check.subject.function);
  function.check = std::move(check);
  function.is_current = true;
  function.is_final = is_final;
  has_news_ = true;
}

}  // namespace everypath::cli::lsp
