#include "report/ci/sarif.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "report/findings.h"
#include "report/json/json_value.h"
#include "report/phrases.h"
#include "report/printable.h"

namespace everypath::report {
namespace {

using result::Check;
using result::Finding;

/// Relative to the current folder where the file lies in it, which is what code scanning needs.
std::string uri_of(const std::string& file) {
  std::filesystem::path path = std::filesystem::path(file).lexically_normal();
  std::error_code ignored;
  const auto relative = path.lexically_relative(std::filesystem::current_path(ignored));
  if (path.is_absolute() && !relative.empty() && *relative.begin() != "..") path = relative;
  return (path.is_absolute() ? "file://" : "") + percent_encoded(path.string());
}

/// In SARIF's plain text, square brackets make links (3.11.6) and braces placeholders (3.11.5).
Json sarif_message(std::string_view text) {
  std::string escaped;
  const std::string shown = printable(text);
  const bool could_link = shown.find("](") != std::string::npos;
  for (const char c : shown) {
    if (c == '{' || c == '}') escaped += c;
    if (could_link && (c == '[' || c == ']' || c == '\\')) escaped += '\\';
    escaped += c;
  }
  return {{"text", escaped}};
}

Json sarif_location(const result::Place& place) {
  Json physical = {{"artifactLocation", {{"uri", uri_of(place.file)}}}};
  const Span& span = place.span;
  if (span.line != 0) physical["region"]["startLine"] = span.line;
  if (span.line != 0 && span.column != 0) physical["region"]["startColumn"] = span.column;
  if (span.line != 0 && span.end_line != 0 && span.end_column != 0) {
    physical["region"]["endLine"] = span.end_line;
    physical["region"]["endColumn"] = span.end_column;
  }
  return {{"physicalLocation", physical}};
}

/// GitHub's code scanning requires all three texts.
Json sarif_rule(const Finding& finding) {
  const bool is_clause = finding.exception.empty();
  const std::string summary = is_clause
                                  ? fmt::format("A written {} may not hold.", name_of(finding.kind))
                                  : fmt::format("An input raises {}.", finding.exception);
  const std::string detail =
      " An error names an input that fails. A warning is a proof that fails with no such input.";
  const std::string help = fmt::format(
      "Correct the code{}, exclude the input with a `pre:` line in the docstring, or accept the "
      "failure with the comment `# everypath: ignore[{}]`.",
      is_clause ? " or the clause" : "", failure_name(finding));
  return {{"id", failure_name(finding)},
          {"shortDescription", sarif_message(summary)},
          {"fullDescription", sarif_message(summary + detail)},
          {"help", sarif_message(help)}};
}

Json sarif_result(const Check& check, const Finding& finding) {
  std::string text = describe(finding) + ".";
  if (!finding.inputs) {
    text += " The proof fails, but no failing run was found.";
  } else if (!finding.call.empty() || !finding.inputs->empty()) {
    text +=
        " Failing input: " + (finding.call.empty() ? assignments(*finding.inputs) : finding.call);
  }
  Json location = sarif_location(finding.place);
  location["logicalLocations"] =
      Json::array({{{"fullyQualifiedName", check.subject.function}, {"kind", "function"}}});
  Json entry = {{"ruleId", failure_name(finding)},
                {"level", finding.inputs && finding.weight.is_high() ? "error" : "warning"},
                {"message", sarif_message(text)},
                {"locations", Json::array({location})},
                {"partialFingerprints", {{"everypath/v1", finding.fingerprint}}}};
  if (finding.is_in_baseline) entry["suppressions"] = Json::array({{{"kind", "external"}}});
  if (!finding.suggested_precondition.empty()) {
    entry["properties"]["suggestedPrecondition"] = finding.suggested_precondition;
  }
  return entry;
}

Json sarif_notifications(const result::CheckBatch& batch) {
  Json list = Json::array();
  const auto add = [&](std::string_view level, const result::Place& place, std::string_view text) {
    list.push_back({{"level", level},
                    {"message", sarif_message(text)},
                    {"locations", Json::array({sarif_location(place)})}});
  };
  for (const auto& [place, message] : batch.errors) add("error", place, message);
  for (const Check& check : batch.results) {
    const result::Place start{.file = check.subject.file, .span = {.line = check.subject.line}};
    for (const auto& [place, message] : check.warnings) add("warning", place, message);
    if (!check.internal_error.empty()) {
      add("error", start, "internal error: " + check.internal_error);
    } else if (check.verdict == result::Verdict::kUnknown ||
               check.verdict == result::Verdict::kUnsupported) {
      add("note", start,
          fmt::format("{} is {}: {}", check.subject.function, name_of(*check.verdict),
                      check.explanation));
    }
  }
  return list;
}

}  // namespace

std::string to_sarif(const result::CheckBatch& batch, const Context& /*context*/) {
  Json rules = Json::array();
  Json results = Json::array();
  std::set<std::string> known_rules;
  bool complete = batch.errors.empty() && batch.not_started == 0;
  for (const Check& check : batch.results) {
    complete = complete && check.internal_error.empty();
  }
  for (const auto& [check, finding, others] : distinct_findings(batch.results)) {
    if (known_rules.insert(failure_name(*finding)).second) rules.push_back(sarif_rule(*finding));
    results.push_back(sarif_result(*check, *finding));
  }
  const Json driver = {{"name", "everypath"}, {"version", EVERYPATH_VERSION}, {"rules", rules}};
  const Json invocation = {{"executionSuccessful", complete},
                           {"toolExecutionNotifications", sarif_notifications(batch)}};
  const Json run = {{"tool", {{"driver", driver}}},
                    {"invocations", Json::array({invocation})},
                    {"columnKind", "unicodeCodePoints"},
                    {"results", results}};
  return serialized({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                     {"version", "2.1.0"},
                     {"runs", Json::array({run})}},
                    2);
}

}  // namespace everypath::report
