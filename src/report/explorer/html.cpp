#include "report/explorer/html.h"

#include <optional>
#include <string_view>

#include "report/explorer/explorer_data.h"

namespace everypath::report {

/// The files of explorer/, which the build embeds.
std::optional<std::string_view> explorer_file(std::string_view relative_path);

namespace {

/// Without any "<", nothing in the data can end its script element.
std::string script_safe(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  for (const char c : json) {
    if (c == '<') {
      safe += "\\u003c";
    } else {
      safe += c;
    }
  }
  return safe;
}

/// Fills each `{{name}}` of the page with that file, and `{{data}}` with `json`.
std::string explorer_page(std::string_view json) {
  std::string_view rest = explorer_file("page.html").value();
  std::string page;
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    const std::string_view name = rest.substr(open + 2, close - open - 2);
    page += rest.substr(0, open);
    page += name == "data" ? script_safe(json) : std::string(explorer_file(name).value());
    rest.remove_prefix(close + 2);
  }
  return page += rest;
}

}  // namespace

std::string to_html(const result::CheckBatch& batch, const Context& /*context*/) {
  return explorer_page(explorer_data(batch));
}

std::string to_html(const result::Tree& tree, const Context& /*context*/) {
  return explorer_page(explorer_data(tree));
}

}  // namespace everypath::report
