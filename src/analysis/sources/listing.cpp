// Which functions a file has.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <system_error>

#include "analysis/commands.h"
#include "analysis/sources/workspace.h"

namespace everypath {
namespace {

/// Listing a file must not cost the parsing of every package around it.
bool mentions_crosshair(const std::filesystem::path& file) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.find("crosshair:") != std::string::npos) return true;
  }
  return false;
}

/// What `# crosshair:` says in the module, or else in the nearest package around it.
bool is_module_switched_on(const Workspace& workspace, const ir::Module& module) {
  std::optional<bool> is_on = module.is_switched_on;
  std::error_code ignored;
  std::filesystem::path folder = std::filesystem::absolute(module.path, ignored).lexically_normal();
  while (!is_on && (folder = folder.parent_path()).has_relative_path()) {
    const auto package = std::filesystem::proximate(folder / "__init__.py", ignored);
    if (!std::filesystem::is_regular_file(package, ignored)) break;
    if (!mentions_crosshair(package)) continue;
    const LoadedFile& file = workspace.file(package.string());
    if (file.code) is_on = file.code->is_switched_on;
  }
  return is_on.value_or(true);
}

std::uint32_t last_line_of(const ir::Code& code) {
  std::uint32_t last = code.span.end_line;
  for (const ir::Site& site : code.sites) last = std::max(last, site.span.end_line);
  for (const auto& child : code.children) last = std::max(last, last_line_of(*child));
  return last;
}

}  // namespace

FileListing list_functions(const Workspace& workspace, const std::string& path) {
  const LoadedFile& file = workspace.file(path);
  if (file.error) return {.errors = {*file.error}};
  const ir::Module& module = *file.code;
  FileListing listing{.has_top_level_code = module.has_top_level_code};
  const bool is_on = is_module_switched_on(workspace, module);
  for (const ir::Definition& definition : module.definitions) {
    listing.checked.push_back(
        {definition.name, definition.code->span.line, definition.has_contract_or_assert,
         definition.is_switched_on.value_or(is_on), last_line_of(*definition.code)});
  }
  const bool is_checked =
      module.language != ir::Module::Language::kPython && module.has_top_level_code;
  (is_checked ? listing.checked : listing.others)
      .push_back({std::string(result::kTopLevel), 1, true, is_on});
  for (const ir::Fault& fault : module.other_faults)
    listing.faults.push_back({workspace.place_of({&module.top_level, fault.span}), fault.message});
  for (const ir::Input& input : module.inputs)
    listing.inputs.push_back({input.name, input.annotation});
  return listing;
}

std::optional<result::Source> source_of(const Workspace& workspace, const std::string& path) {
  // Reading it anew spares the parsing of a file that only a worker has needed.
  try {
    return result::Source{path, workspace.read_source(path).text()};
  } catch (const syntax::SyntaxError&) {
    return std::nullopt;
  }
}

}  // namespace everypath
