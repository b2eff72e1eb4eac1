#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "report/findings.h"
#include "report/phrases.h"
#include "report/text/obstacles.h"
#include "report/text/page.h"
#include "report/text/text.h"
#include "support/ranges.h"

namespace everypath::report {
namespace {

using result::Check;
using result::Finding;
using result::Verdict;

/// More functions than this would not fit on a screen.
constexpr std::size_t kMostListed = 30;
constexpr std::size_t kMostFailuresInARow = 3;
/// Assumptions that are longer in all get a line each.
constexpr std::size_t kWidestAssumptions = 72;
constexpr std::size_t kMostDoubts = 5;

/// The verdict, or why there is none.
Page::Cell status_of(const Check& check) {
  if (!check.internal_error.empty()) return {"internal error", Ink::kRed};
  if (!check.verdict) return {"trusted", Ink::kFaint};
  if (check.findings.empty() &&
      (check.verdict == Verdict::kBug || check.verdict == Verdict::kUnproved))
    return {"nothing new", Ink::kFaint};
  constexpr std::array kInks{Ink::kRed, Ink::kRed, Ink::kYellow, Ink::kYellow, Ink::kGreen};
  return {std::string(name_of(*check.verdict)), kInks.at(static_cast<std::size_t>(*check.verdict))};
}

/// The calls in libraries, which the place of the finding does not show.
std::string calls_below(const Finding& finding) {
  std::vector<std::string> calls;
  for (const result::StackEntry& entry : finding.trace) {
    calls.push_back(entry.function);
    if (entry.file == finding.place.file && entry.line == finding.place.span.line) calls.clear();
  }
  if (calls.empty() || calls.size() == finding.trace.size()) return "";
  const result::StackEntry& last = finding.trace.back();
  return fmt::format("{} at {}:{}", fmt::join(calls, " > "), last.file, last.line);
}

void add_finding(Page& page, const DistinctFinding& distinct, bool is_among_many) {
  const Check& check = *distinct.check;
  const Finding& finding = *distinct.finding;
  page.location(finding.place).add(finding.inputs ? "bug" : "unproved", Ink::kRed);
  page.line(fmt::format(" in {}: {}", check.subject.function, describe(finding)));
  page.excerpt(finding.place, Ink::kRed);
  const auto note = [&](std::string_view label, std::string_view text) {
    if (!text.empty()) page.add("    ").add(label, Ink::kFaint).line(text, Ink::kCyan);
  };
  if (finding.needs_reproducer) {
    for (const auto line : std::views::split(finding.reproducer, '\n'))
      note("", std::string_view(line.begin(), line.end()));
  } else if (finding.inputs) {
    note("", finding.call.empty() ? assignments(*finding.inputs) : finding.call);
    note("with havoc choosing ", fmt::format("{}", fmt::join(finding.choices, ", ")));
  }
  note("raised by ", calls_below(finding));
  note("the proof breaks at ", assignments(finding.breaking_state));
  if (!finding.inputs) {
    page.add("    ").line(
        "No failing run was found, so this state may be out of reach: "
        "strengthen the invariant or contract.",
        Ink::kFaint);
  }
  if (!finding.suggested_precondition.empty()) {
    note("if no caller does that, say so with  ", "pre: " + finding.suggested_precondition);
  }
  if (!distinct.others.empty()) {
    const std::size_t more = distinct.others.size() - 1;
    note("also reached from ", distinct.others[0]->subject.function +
                                   (more > 0 ? fmt::format(" and {} more", more) : ""));
  }
  const result::Weight& weight = finding.weight;
  if (!weight.is_high() || (is_among_many && !weight.reason.empty())) {
    page.add("    ").line(
        fmt::format("{} confidence: {}", weight.is_high() ? "high" : "low", weight.reason),
        Ink::kFaint);
  }
  page.gap();
}

/// Counts the findings of low confidence, by their commonest reasons.
void add_doubts(Page& page, std::span<const DistinctFinding> doubtful) {
  std::vector<std::pair<std::string_view, std::size_t>> counts;
  for (const DistinctFinding& each : doubtful) {
    const std::string_view reason = each.finding->weight.reason;
    auto known = std::ranges::find(counts, reason, [](const auto& row) { return row.first; });
    if (known == counts.end()) known = counts.emplace(known, reason, 0);
    ++known->second;
  }
  std::ranges::stable_sort(counts, std::greater(), [](const auto& row) { return row.second; });
  counts.resize(std::min(counts.size(), kMostDoubts));
  page.add(counted(doubtful.size(), "finding") + " of low confidence", Ink::kYellow);
  page.line(", which --verbose or --quiet shows. The commonest reasons:");
  std::vector<Page::Row> rows;
  for (const auto& [reason, count] : counts)
    rows.push_back({{std::to_string(count)}, {std::string(reason), Ink::kFaint}});
  page.table(rows, 4).gap();
}

/// In a large report, many doubtful findings would push the few good ones off the screen.
void add_findings(Page& page, std::vector<DistinctFinding> findings,
                  const result::CheckBatch& batch, const Context& context) {
  std::erase_if(findings, [&](const DistinctFinding& each) {
    return batch.printed_findings.contains(each.finding->fingerprint + each.finding->place.file);
  });
  const bool is_large = batch.results.size() > kMostListed;
  if (is_large) {
    std::ranges::stable_sort(
        findings, {}, [](const DistinctFinding& each) { return each.finding->weight.standing; });
  }
  const auto doubtful = std::ranges::partition_point(
      findings, [](const DistinctFinding& each) { return each.finding->weight.is_high(); });
  const bool counts_doubtful = is_large && context.detail == Context::Detail::kUsual &&
                               std::cmp_greater(findings.end() - doubtful, kMostDoubts);
  for (const DistinctFinding& each :
       std::span(findings.begin(), counts_doubtful ? doubtful : findings.end()))
    add_finding(page, each, is_large);
  if (counts_doubtful) add_doubts(page, {doubtful, findings.end()});
}

void add_warning(Page& page, const result::Diagnostic& warning) {
  page.location(warning.place).add("warning", Ink::kYellow).line(": " + warning.message);
  page.excerpt(warning.place, Ink::kYellow).gap();
}

/// Those of high confidence come first.
std::vector<std::string> failures_of(const Check& check) {
  std::vector<std::string> failures;
  for (const bool is_doubted : {false, true}) {
    for (const Finding& finding : check.findings) {
      std::string failure =
          fmt::format("{} at line {}", failure_name(finding), finding.place.span.line);
      if (finding.weight.is_high() != is_doubted && !contains(failures, failure))
        failures.push_back(std::move(failure));
    }
  }
  if (const std::size_t count = failures.size(); count > kMostFailuresInARow + 1) {
    failures.resize(kMostFailuresInARow);
    failures.push_back(fmt::format("and {} more", count - kMostFailuresInARow));
  }
  return failures;
}

std::string explanation_of(const Check& check) {
  if (!check.internal_error.empty()) {
    return check.internal_error + "; this is a fault of everypath, please report it";
  }
  if (!check.explanation.empty()) return check.explanation;
  std::vector<std::string> parts = failures_of(check);
  for (const result::Reason reason : check.reasons) parts.emplace_back(name_of(reason));
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// What all the proofs rest on, where there are several. It is said once, below the table.
std::vector<std::string> shared_assumptions(const std::vector<Check>& checks) {
  std::vector<std::string> shared;
  std::size_t proofs = 0;
  for (const Check& check : checks) {
    if (check.verdict != Verdict::kProved) continue;
    if (proofs++ == 0) shared = check.assumptions;
    std::erase_if(shared, [&](const std::string& assumption) {
      return !contains(check.assumptions, assumption);
    });
  }
  if (proofs < 2) shared.clear();
  return shared;
}

void add_rows(std::vector<Page::Row>& rows, const Check& check,
              const std::vector<std::string>& shared) {
  rows.push_back({status_of(check), {target_of(check.subject)}, {explanation_of(check)}});
  for (const result::Invariant& invariant : check.invariants) {
    rows.push_back({{}, {}, {describe(invariant, check.subject.file), Ink::kCyan}});
  }
  // A failing run shows itself, whatever the search assumed.
  if (check.verdict == Verdict::kBug) return;
  std::vector<std::string> assumptions = check.assumptions;
  if (check.verdict == Verdict::kProved) {
    for (const std::string& assumption : shared) std::erase(assumptions, assumption);
  }
  const std::string all = fmt::format("{}", fmt::join(assumptions, "; "));
  if (!all.empty() && all.size() <= kWidestAssumptions) assumptions = {all};
  for (const std::string& assumption : assumptions)
    rows.push_back({{}, {}, {"assuming " + assumption, Ink::kFaint}});
}

/// What to do about findings that are too many to mend at once.
void add_ways_to_accept(Page& page, const std::vector<DistinctFinding>& shown) {
  constexpr std::size_t kManyFindings = 5;
  if (shown.size() < kManyFindings) return;
  const auto is_doubted = [](const DistinctFinding& each) {
    return !each.finding->weight.is_high();
  };
  if (const auto doubted = std::ranges::count_if(shown, is_doubted)) {
    page.line(fmt::format("--confidence high hides {} of these {} findings", doubted, shown.size()),
              Ink::kFaint);
  }
  page.line(
      "`# everypath: ignore` accepts a finding, and --baseline FILE --update-baseline all of them",
      Ink::kFaint);
}

/// The interpreter, as it follows the time. It does not matter to minipy and SIMPL.
std::string python_phrase(const result::CheckBatch& batch) {
  const auto& [executable, version, rules] = batch.python;
  const auto is_python = [](const Check& check) {
    return !check.subject.file.ends_with(".minipy") && !check.subject.file.ends_with(".simpl");
  };
  if (version.empty() || std::ranges::none_of(batch.results, is_python)) return "";
  if (executable.empty()) return "; no Python was found, so name one with --python";
  const std::string stand_in = rules.empty() ? "" : ", by the rules of " + rules;
  return fmt::format("; Python {} at {}{}", version, executable, stand_in);
}

void add_totals(Page& page, const result::CheckBatch& batch) {
  page.add(counted(batch.results.size(), "function"), Ink::kBold);
  if (!batch.revision.empty()) page.add(" touched since " + batch.revision);
  std::string_view separator = ": ";
  const auto add_total = [&](const std::string& text, Ink ink) {
    page.add(separator).add(text, ink);
    separator = ", ";
  };
  for (const std::string_view word : {"bug", "unproved", "nothing new", "proved", "unknown",
                                      "unsupported", "trusted", "internal error"}) {
    const auto matches = [&](const Check& check) { return status_of(check).text == word; };
    const auto first = std::ranges::find_if(batch.results, matches);
    if (first == batch.results.end()) continue;
    const auto count = static_cast<std::size_t>(std::ranges::count_if(batch.results, matches));
    const bool is_noun = word == "bug" || word == "internal error";
    add_total(is_noun ? counted(count, word)
                      : fmt::format("{} {}{}", count, word == "nothing new" ? "with " : "", word),
              status_of(*first).ink);
  }
  const auto is_listed = [](const DistinctFinding& each) { return each.finding->is_in_baseline; };
  if (const auto known = std::ranges::count_if(distinct_findings(batch.results), is_listed))
    page.add(
        fmt::format("; {} in the baseline", counted(static_cast<std::size_t>(known), "finding")));
  if (batch.skipped != 0)
    page.add(fmt::format("; {} skipped by --only-contracts or `# crosshair: off`", batch.skipped));
  if (batch.not_started != 0) {
    page.add("; ").add(fmt::format("interrupted with {} to go", batch.not_started), Ink::kYellow);
  }
  if (!batch.errors.empty()) page.add("; ").add(counted(batch.errors.size(), "error"), Ink::kRed);
  const std::string cached =
      batch.from_cache == 0 ? "" : fmt::format(", {} from the cache", batch.from_cache);
  page.line(fmt::format(" ({:.{}f} s{}{})", batch.seconds, batch.seconds < 1 ? 2 : 1, cached,
                        python_phrase(batch)),
            Ink::kFaint);
}

}  // namespace

std::string finding_text(const Check& check, const Finding& finding, const Context& context) {
  Page page(context);
  add_finding(page, {&check, &finding, {}}, /*is_among_many=*/true);
  return page.take();
}

std::string to_text(const result::CheckBatch& batch, const Context& context) {
  Page page(context);
  const bool lists_all =
      context.detail == Context::Detail::kVerbose ||
      (context.detail == Context::Detail::kUsual && batch.results.size() <= kMostListed);
  const std::vector<std::string> shared = shared_assumptions(batch.results);
  std::vector<Page::Row> rows;
  for (const Check& check : batch.results) {
    for (const result::Diagnostic& warning : check.warnings) add_warning(page, warning);
    if (lists_all || !check.internal_error.empty()) add_rows(rows, check, shared);
  }
  std::vector<DistinctFinding> findings = distinct_findings(batch.results);
  std::erase_if(findings, [](const DistinctFinding& each) { return each.finding->is_in_baseline; });
  add_findings(page, findings, batch, context);
  page.table(rows).gap();
  if (context.detail == Context::Detail::kQuiet) return page.take();
  if (!lists_all) {
    add_obstacles(page, batch.results);
    page.line("--verbose lists every function, with what its proof assumes", Ink::kFaint);
  } else if (!shared.empty()) {
    page.line(fmt::format("every proof assumes: {}", fmt::join(shared, "; ")), Ink::kFaint);
  }
  add_ways_to_accept(page, findings);
  add_totals(page, batch);
  return page.take();
}

}  // namespace everypath::report
