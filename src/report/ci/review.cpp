#include "report/ci/review.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "report/phrases.h"
#include "report/printable.h"
#include "report/text/page.h"

namespace everypath::report {
namespace {

using result::Comparison;
using result::DiffVerdict;

constexpr std::string_view kNotCompared =
    "Results, classes of exceptions and changes to arguments were compared. Output, messages and "
    "changes to globals were not.";

/// What a review says, in the order in which it says it.
struct Sections {
  explicit Sections(const result::Review& review) {
    for (const Comparison& each : review.results) {
      (each.diff.verdict == DiffVerdict::kDifferent    ? different
       : each.diff.verdict == DiffVerdict::kEquivalent ? same
                                                       : open)
          .push_back(&each);
    }
    std::ranges::stable_partition(different,
                                  [](const Comparison* each) { return each->cause.empty(); });
  }

  std::vector<const Comparison*> different;  // those that were edited come first
  std::vector<const Comparison*> open;
  std::vector<const Comparison*> same;
};

/// What follows "Since REVISION, ".
std::string headline_of(const result::Review& review, const Sections& sections) {
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, std::string_view one, std::string_view many) {
    if (count == 0) return;
    parts.push_back(fmt::format("{} {}",
                                parts.empty() ? counted(count, "function") : std::to_string(count),
                                count == 1 ? one : many));
  };
  add(sections.different.size(), "behaves differently", "behave differently");
  add(sections.same.size(), "behaves as before", "behave as before");
  add(sections.open.size(), "is not settled", "are not settled");
  add(review.added.size(), "is new", "are new");
  add(review.removed.size(), "is gone", "are gone");
  add(review.not_started, "was left out by an interrupt", "were left out by an interrupt");
  if (!review.errors.empty())
    parts.push_back(counted(review.errors.size(), "error") + " kept code from being compared");
  if (parts.empty()) return "no function has been touched.";
  const std::string last = std::move(parts.back());
  parts.pop_back();
  return fmt::format("{}{}{}.", fmt::join(parts, ", "), parts.empty() ? "" : " and ", last);
}

std::string what_it_did(const result::Run& run) {
  return describe(run.ending) +
         (run.changed_arguments.empty() ? "" : ", leaving " + assignments(run.changed_arguments));
}

std::string call_of(const result::Diff& diff) {
  return fmt::format("{}({})", diff.second.subject.function, assignments(*diff.inputs));
}

/// Within backticks that nothing in it can close.
std::string code_span(std::string_view text) {
  const std::string shown = printable(text);
  std::string fence = "`";
  while (shown.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", shown);
}

/// Prose that may quote the program.
std::string literal_markdown(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    if (std::string_view("\\`*_[]<>&~|#!$").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
    if (letter == '@') escaped += "&#8203;";  // or it would notify somebody
  }
  return escaped;
}

}  // namespace

std::string to_text(const result::Review& review, const Context& context) {
  const Sections sections(review);
  Page page(context);
  page.line(fmt::format("Since {}, {}", review.revision, headline_of(review, sections)), Ink::kBold)
      .gap();
  for (const Comparison* each : sections.different) {
    const result::Diff& diff = each->diff;
    const result::Subject& subject = diff.second.subject;
    page.location({subject.file, {subject.line}})
        .add(subject.function + " behaves differently", Ink::kRed);
    page.line(each->cause.empty() ? "" : ", through the change to " + each->cause);
    page.add("    ").line(call_of(diff), Ink::kCyan);
    page.table({{{"before", Ink::kFaint}, {what_it_did(diff.first)}},
                {{"now", Ink::kFaint}, {what_it_did(diff.second)}}},
               4);
    page.gap();
  }
  std::vector<Page::Row> rows;
  for (const Comparison* each : sections.open)
    rows.push_back({{"not settled", Ink::kYellow},
                    {target_of(each->diff.second.subject)},
                    {each->diff.explanation}});
  for (const Comparison* each : sections.same)
    rows.push_back({{"as before", Ink::kGreen},
                    {target_of(each->diff.second.subject)},
                    {each->diff.explanation}});
  for (const result::Subject& subject : review.added)
    rows.push_back({{"new"}, {target_of(subject)}});
  for (const result::Subject& subject : review.removed)
    rows.push_back({{"gone"}, {target_of(subject)}});
  page.table(rows).gap();
  if (!review.results.empty()) page.line(kNotCompared, Ink::kFaint);
  return page.take();
}

std::string to_markdown(const result::Review& review, const Context& /*context*/) {
  const Sections sections(review);
  std::string text =
      fmt::format("Since {}, {}\n", code_span(review.revision), headline_of(review, sections));
  const auto heading = [&](std::string_view title, bool has_items) {
    if (has_items) text += fmt::format("\n**{}**\n\n", title);
  };
  heading("Behave differently", !sections.different.empty());
  for (const Comparison* each : sections.different) {
    const result::Diff& diff = each->diff;
    const result::Subject& subject = diff.second.subject;
    text +=
        fmt::format("- {} at {}{}\n  - before: {}\n  - now: {}\n", code_span(call_of(diff)),
                    code_span(fmt::format("{}:{}", subject.file, subject.line)),
                    each->cause.empty() ? "" : ", through the change to " + code_span(each->cause),
                    code_span(what_it_did(diff.first)), code_span(what_it_did(diff.second)));
  }
  for (const auto& [title, section] :
       {std::pair("Not settled", &sections.open), {"As before", &sections.same}}) {
    heading(title, !section->empty());
    for (const Comparison* each : *section) {
      text += fmt::format("- {}: {}\n", code_span(target_of(each->diff.second.subject)),
                          literal_markdown(each->diff.explanation));
    }
  }
  for (const auto& [title, subjects] :
       {std::pair("New", &review.added), {"Gone", &review.removed}}) {
    heading(title, !subjects->empty());
    for (const result::Subject& subject : *subjects)
      text += fmt::format("- {}\n", code_span(target_of(subject)));
  }
  if (!review.results.empty()) text += fmt::format("\n{}\n", kNotCompared);
  return text;
}

}  // namespace everypath::report
