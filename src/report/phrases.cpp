#include "report/phrases.h"

#include <fmt/format.h>

#include <algorithm>

namespace everypath::report {
namespace {

std::string with_detail(std::string_view head, std::string_view detail) {
  return fmt::format("{}{}{}", head, head.empty() || detail.empty() ? "" : ": ", detail);
}

std::string joined_bindings(const result::Bindings& bindings, std::string_view between) {
  std::string text;
  for (const auto& [name, value] : bindings) {
    text += fmt::format("{}{}{}{}", text.empty() ? "" : ", ", name, between, value);
  }
  return text;
}

}  // namespace

std::string target_of(const result::Subject& subject) {
  return subject.file + "::" + subject.function;
}

std::string assignments(const result::Bindings& bindings) { return joined_bindings(bindings, "="); }

std::string describe(const result::Ending& ending) {
  switch (ending.outcome) {
    case result::Outcome::kReturn:
      if (ending.value == "None" && ending.place.file.ends_with(".simpl")) return "return unit";
      return ending.value.empty() ? "return" : "return " + ending.value;
    case result::Outcome::kNormal:
      return "normal end";
    case result::Outcome::kException:
      return "raise " + with_detail(ending.exception, ending.message);
    default:
      return with_detail(name_of(ending.outcome), ending.message);
  }
}

bool is_preserved(const result::Leaf& leaf) {
  return leaf.ending.outcome == result::Outcome::kHalt && leaf.feasible == false;
}

std::string describe(const result::Leaf& leaf) {
  return is_preserved(leaf) ? "preserved" : describe(leaf.ending);
}

std::string describe(const result::Invariant& invariant, std::string_view home) {
  return fmt::format("{}line {}: {} {}", invariant.file == home ? "" : invariant.file + " ",
                     invariant.line,
                     invariant.is_summary ? "post:" : "# invariant:", invariant.expression);
}

std::string failure_name(const result::Finding& finding) {
  return finding.exception.empty() ? std::string(name_of(finding.kind)) : finding.exception;
}

std::string describe(const result::Finding& finding) {
  return with_detail(finding.exception, finding.message);
}

std::string describe_marked_input(const result::Tree& tree) {
  const std::string input = assignments(*tree.at);
  if (tree.is_at_excluded) return "A precondition or an assumption excludes " + input;
  const bool is_taken = std::ranges::any_of(
      tree.leaves, [](const result::Leaf& leaf) { return leaf.concrete_store.has_value(); });
  return (is_taken ? "▶ marks the path of " : "No leaf describes ") + input;
}

std::string heading_of(const result::Tree& tree) {
  return fmt::format("{}({})", target_of(tree.subject), joined_bindings(tree.inputs, ": "));
}

}  // namespace everypath::report
