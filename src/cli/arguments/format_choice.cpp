#include "cli/arguments/format_choice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>

#include "analysis/commands.h"
#include "cli/arguments/suggest.h"

namespace everypath::cli {

void reject_format(const std::string& name, const std::vector<std::string>& names) {
  throw UsageError(
      fmt::format("--format: this command does not write `{}`{}", name, advice(name, names)));
}

void reject_foreign_suffix(const std::string& output, const std::vector<std::string>& names) {
  for (const std::string_view suffix : {".dot", ".svg", ".html", ".sarif", ".png", ".pdf"}) {
    if (output.ends_with(suffix)) {
      throw UsageError(fmt::format("this command does not write {} files; its formats are {}",
                                   suffix, fmt::join(names, ", ")));
    }
  }
}

}  // namespace everypath::cli
