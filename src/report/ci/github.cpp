#include "report/ci/github.h"

#include <fmt/format.h>

#include <string_view>

#include "report/findings.h"
#include "report/phrases.h"

namespace everypath::report {
namespace {

/// No text of the program's may end the command, or start another.
std::string escaped_for_github(std::string_view text, std::string_view also) {
  std::string escaped;
  for (const char letter : text) {
    const bool is_special = letter == '%' || letter == '\r' || letter == '\n' ||
                            also.find(letter) != std::string_view::npos;
    escaped += is_special ? fmt::format("%{:02X}", letter) : std::string(1, letter);
  }
  return escaped;
}

std::string annotation(std::string_view level, const result::Place& place, std::string_view title,
                       std::string_view message) {
  return fmt::format("::{} file={},line={},col={},title={}::{}\n", level,
                     escaped_for_github(place.file, ":,"), place.span.line, place.span.column,
                     escaped_for_github(title, ":,"), escaped_for_github(message, ""));
}

}  // namespace

std::string to_github(const result::CheckBatch& batch, const Context& /*context*/) {
  std::string text;
  for (const result::Diagnostic& error : batch.errors)
    text += annotation("error", error.place, "everypath", error.message);
  for (const DistinctFinding& distinct : distinct_findings(batch.results)) {
    const result::Finding& finding = *distinct.finding;
    if (finding.is_in_baseline) continue;
    const std::string& input = finding.needs_reproducer ? finding.reproducer : finding.call;
    text +=
        annotation(finding.inputs && finding.weight.is_high() ? "error" : "warning", finding.place,
                   fmt::format("{} in {}", finding.inputs ? "bug" : "unproved",
                               distinct.check->subject.function),
                   describe(finding) + (input.empty() ? "" : "\n" + input));
  }
  return text;
}

}  // namespace everypath::report
