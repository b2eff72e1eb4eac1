#include "report/phrases.h"

#include <fmt/format.h>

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
      return ending.value.empty() ? "return" : "return " + ending.value;
    case result::Outcome::kNormal:
      return "normal end";
    case result::Outcome::kException:
      return "raise " + with_detail(ending.exception, ending.message);
    default:
      return with_detail(name_of(ending.outcome), ending.message);
  }
}

std::string describe(const result::Finding& finding) {
  return with_detail(finding.exception, finding.message);
}

std::string heading_of(const result::Tree& tree) {
  return fmt::format("{}({})", target_of(tree.subject), joined_bindings(tree.inputs, ": "));
}

}  // namespace everypath::report
