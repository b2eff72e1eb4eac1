// The reports that show concrete runs: `run`, `tests`, `diff` and `selfcheck`.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <vector>

#include "report/phrases.h"
#include "report/printable.h"
#include "report/text/page.h"
#include "report/text/text.h"
#include "support/utf8.h"

namespace everypath::report {
namespace {

using result::Outcome;

/// What the program printed, harmless but with its lines and tabs.
std::string program_output(std::string_view output) {
  std::string text;
  while (!output.empty()) {
    const std::size_t end = std::min(output.find_first_of("\n\t"), output.size());
    text += printable(output.substr(0, end));
    text += output.substr(end, 1);
    output.remove_prefix(std::min(end + 1, output.size()));
  }
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

/// One long variable would push the others off the screen.
std::string abridged_variable(const std::string& literal) {
  constexpr std::size_t kMostCharacters = 400;
  const std::u32string letters = decode_utf8(literal);
  if (letters.size() <= kMostCharacters) return literal;
  return fmt::format("{}... ({} characters; --format json has them all)",
                     encode_utf8(letters.substr(0, kMostCharacters)), letters.size());
}

Page::Cell outcome_cell(const result::Ending& ending, const result::Bindings& afterwards) {
  const std::string changes = afterwards.empty() ? "" : ", leaving " + assignments(afterwards);
  return {describe(ending) + changes, ink_of(ending.outcome)};
}

void add_case_table(Page& page, const result::Tests& tests) {
  Page::Row heading;
  for (const auto& input : tests.cases.front().inputs) heading.push_back({input.name, Ink::kBold});
  heading.push_back({"outcome", Ink::kBold});
  std::vector<Page::Row> rows{heading};
  for (const result::TestCase& test : tests.cases) {
    Page::Row& row = rows.emplace_back();
    for (const result::Binding& input : test.inputs) row.push_back({input.text});
    row.push_back(outcome_cell(test.ending, test.afterwards));
    if (!test.bug.empty()) row.push_back({"bug", Ink::kRed});
  }
  page.table(rows, 2);
}

Page::Row quality_row(std::string_view name, const result::Quality& quality) {
  const std::string samples = counted(quality.samples, "sample");
  if (quality.holds && quality.samples == 0) {
    return {{std::string(name)}, {"untested", Ink::kYellow}, {"no concrete run came to an end"}};
  }
  if (quality.holds) {
    const std::string_view claim = quality.claimed ? "as the tree claims" : "though not claimed";
    return {{std::string(name)}, {"yes", Ink::kGreen}, {fmt::format("on {}, {}", samples, claim)}};
  }
  std::string text = quality.claimed ? "but the tree claims it" : "as the tree admits";
  if (quality.counterexample) text += "; at " + assignments(*quality.counterexample);
  if (!quality.explanation.empty()) text += ": " + quality.explanation;
  return {{std::string(name)}, {"no", quality.claimed ? Ink::kRed : Ink::kYellow}, {text}};
}

}  // namespace

std::string to_text(const result::Run& run, const Context& context) {
  Page page(context);
  const Outcome outcome = run.ending.outcome;
  const bool ends_well = outcome == Outcome::kReturn || outcome == Outcome::kNormal;
  if (!ends_well) page.location(run.ending.place);
  const Page::Cell ending = outcome_cell(run.ending, run.changed_arguments);
  page.line(ending.text, ending.ink);
  if (!ends_well) page.excerpt(run.ending.place, ending.ink);
  if (outcome != Outcome::kReturn) {
    std::vector<Page::Row> rows;
    for (const auto& [name, value] : run.store)
      rows.push_back({{fmt::format("{} = {}", name, abridged_variable(value))}});
    page.table(rows, 4);
  }
  for (const std::string& caveat : run.caveats) page.line("note: " + caveat, Ink::kFaint);
  return program_output(run.output) + page.take();
}

std::string to_text(const result::RunBatch& batch, const Context& context) {
  std::string text;
  for (const result::Run& run : batch.results) {
    Page heading(context);
    heading.line(target_of(run.subject), Ink::kFaint);
    text += heading.take() + to_text(run, context);
  }
  return text;
}

std::string to_text(const result::TestsBatch& batch, const Context& context) {
  Page page(context);
  for (const result::Tests& tests : batch.results) {
    page.gap().add(target_of(tests.subject), Ink::kBold);
    page.line(": " + counted(tests.cases.size(), "case"));
    if (!tests.cases.empty()) add_case_table(page, tests);
    if (!tests.explanation.empty()) page.add("  ").line(tests.explanation, Ink::kYellow);
    for (const auto& [place, message] : tests.unreached) {
      page.add("  ").add("not reached", Ink::kYellow);
      page.line(fmt::format(": line {}: {}", place.span.line, message));
    }
  }
  return page.take();
}

std::string to_text(const result::Diff& diff, const Context& context) {
  Page page(context);
  const Ink ink = diff.verdict == result::DiffVerdict::kEquivalent  ? Ink::kGreen
                  : diff.verdict == result::DiffVerdict::kDifferent ? Ink::kRed
                                                                    : Ink::kYellow;
  page.add(name_of(diff.verdict), ink);
  if (diff.inputs) {
    if (!diff.inputs->empty()) page.add(" at ").add(assignments(*diff.inputs), Ink::kCyan);
    std::vector<Page::Row> rows;
    for (const result::Run* run : {&diff.first, &diff.second}) {
      rows.push_back(
          {{target_of(run->subject)}, outcome_cell(run->ending, run->changed_arguments)});
    }
    page.end_line().table(rows, 4);
  } else {
    page.add(
        fmt::format(": {} and {}", target_of(diff.first.subject), target_of(diff.second.subject)));
    page.end_line();
    if (!diff.explanation.empty()) page.add("    ").line(diff.explanation);
  }
  for (const result::Invariant& invariant : diff.invariants) {
    page.add("    ").line(fmt::format("line {} keeps {}", invariant.line, invariant.expression),
                          Ink::kCyan);
  }
  if (!diff.assumptions.empty()) {
    page.line(fmt::format("    assuming {}", fmt::join(diff.assumptions, "; ")), Ink::kFaint);
  }
  return page.take();
}

std::string to_text(const result::Selfcheck& selfcheck, const Context& context) {
  Page page(context);
  page.line(target_of(selfcheck.subject), Ink::kBold);
  page.table(
      {quality_row("exhaustive", selfcheck.exhaustive), quality_row("precise", selfcheck.precise)},
      2);
  return page.take();
}

}  // namespace everypath::report
