#include "cli/lsp/verdicts.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "report/phrases.h"

namespace everypath::cli::lsp {
namespace {

enum class Severity : std::uint8_t { kError = 1, kWarning, kInformation };

Json plain_diagnostic(Json range, Severity severity, const std::string& message) {
  return {{"range", std::move(range)},
          {"severity", static_cast<int>(severity)},
          {"source", "everypath"},
          {"message", message}};
}

/// One about another file, such as the configuration, goes on the first line.
Json diagnostic_of_error(const TextDocument& document, const result::Diagnostic& error,
                         Severity severity) {
  const auto& [place, message] = error;
  if (document.is_at(place.file))
    return plain_diagnostic(document.range_of(place.span), severity, message);
  return plain_diagnostic(document.range_of({}), severity,
                          fmt::format("{}:{}: {}", place.file, place.span.line, message));
}

std::string message_of(const result::Finding& finding) {
  std::string message = report::describe(finding);
  if (finding.needs_reproducer && !finding.reproducer.empty()) {
    message += "\n" + finding.reproducer.substr(0, finding.reproducer.find_last_not_of('\n') + 1);
  } else if (!finding.call.empty()) {
    message += "\n" + finding.call;
  } else if (!finding.breaking_state.empty()) {
    message += "\nat " + report::assignments(finding.breaking_state);
  }
  if (!finding.weight.is_high()) message += "\nlow confidence: " + finding.weight.reason;
  return message;
}

std::string title_of(const FunctionVerdict& function) {
  const result::Check& check = function.check;
  const std::string_view verdict = check.verdict ? name_of(*check.verdict) : "";
  if (!function.is_final)
    return verdict.empty() || function.is_current ? "checking"
                                                  : fmt::format("checking, was {}", verdict);
  if (function.error) return "not checked: " + function.error->message;
  if (!check.internal_error.empty()) return "internal error: " + check.internal_error;
  if (verdict.empty()) return check.explanation;
  const std::string detail =
      check.findings.empty() ? check.explanation : report::describe(check.findings.front());
  return detail.empty() ? std::string(verdict) : fmt::format("{}: {}", verdict, detail);
}

}  // namespace

bool FunctionVerdict::holds(const TextDocument& document, const result::Finding& finding) const {
  return document.is_at(finding.place.file) && spans(line_now(finding.place.span.line));
}

Json diagnostic_of(const TextDocument& document, const FunctionVerdict& function,
                   const result::Finding& finding) {
  const auto& [file, failing, source_line] = finding.place;
  const bool is_own = function.holds(document, finding);
  Span span = document.span_of_line(function.entry.line);
  for (const result::StackEntry& call : finding.trace) {
    if (document.is_at(call.file) && function.spans(function.line_now(call.line)))
      span = document.span_of_line(function.line_now(call.line));
  }
  if (is_own) {
    span = {function.line_now(failing.line), failing.column, function.line_now(failing.end_line),
            failing.end_column};
  }
  const bool is_sure = finding.inputs && finding.weight.is_high();
  Json diagnostic =
      plain_diagnostic(document.range_of(span), is_sure ? Severity::kError : Severity::kWarning,
                       message_of(finding));
  diagnostic["code"] = report::failure_name(finding);
  if (is_own) return diagnostic;
  const Json start = position_in(source_line, failing.line, failing.column);
  const Json location = {{"uri", document.is_at(file) ? document.uri : uri_of_path(file)},
                         {"range", {{"start", start}, {"end", start}}}};
  diagnostic["relatedInformation"].push_back(
      {{"location", location}, {"message", "it fails here"}});
  return diagnostic;
}

void Verdicts::restart(const TextDocument& document, const std::vector<FunctionEntry>& entries,
                       std::vector<result::Diagnostic> errors) {
  outdate();
  ++restarts_;
  errors_ = std::move(errors);
  is_unreadable_ = entries.empty() && !errors_.empty();
  if (is_unreadable_) return;
  std::vector<FunctionVerdict> functions;
  for (const FunctionEntry& entry : entries) {
    FunctionVerdict function{entry, document.lines(entry.line, entry.last_line)};
    function.last_edit = restarts_;
    if (FunctionVerdict* earlier = find(entry.name); earlier && earlier->text == function.text) {
      function.check = std::move(earlier->check);
      function.last_edit = earlier->last_edit;
    }
    functions.push_back(std::move(function));
  }
  functions_ = std::move(functions);
}

void Verdicts::outdate() {
  for (FunctionVerdict& function : functions_) function.is_current = function.is_final = false;
}

FunctionVerdict* Verdicts::find(const std::string& name) {
  const auto found = std::ranges::find_if(
      functions_, [&](const FunctionVerdict& each) { return each.entry.name == name; });
  return found == functions_.end() ? nullptr : &*found;
}

bool Verdicts::is_reported_by_callee(const TextDocument& document,
                                     const result::Finding& finding) const {
  return std::ranges::any_of(functions_, [&](const FunctionVerdict& callee) {
    return std::ranges::any_of(callee.check.findings, [&](const result::Finding& own) {
      return own.fingerprint == finding.fingerprint && callee.holds(document, own);
    });
  });
}

Json Verdicts::diagnostics(const TextDocument& document) const {
  Json list = Json::array();
  const auto add = [&](Json diagnostic) {
    if (std::ranges::count(list, diagnostic) == 0) list.push_back(std::move(diagnostic));
  };
  for (const result::Diagnostic& error : errors_)
    add(diagnostic_of_error(document, error, Severity::kError));
  if (is_unreadable_) return list;
  for (const FunctionVerdict& function : functions_) {
    for (const result::Finding& finding : function.check.findings) {
      if (finding.is_in_baseline) continue;
      if (function.holds(document, finding) || !is_reported_by_callee(document, finding))
        add(diagnostic_of(document, function, finding));
    }
    if (!function.is_final) continue;
    if (function.error) add(diagnostic_of_error(document, *function.error, Severity::kError));
    for (const result::Diagnostic& warning : function.check.warnings)
      add(diagnostic_of_error(document, warning, Severity::kInformation));
  }
  return list;
}

Json Verdicts::code_lenses(const TextDocument& document) const {
  Json list = Json::array();
  if (is_unreadable_) return list;
  for (const FunctionVerdict& function : functions_) {
    list.push_back({{"range", document.range_of(document.span_of_line(function.entry.line))},
                    {"command", {{"title", title_of(function)}, {"command", ""}}}});
  }
  return list;
}

}  // namespace everypath::cli::lsp
