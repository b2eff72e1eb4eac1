#include "environment/site.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "environment/files.h"
#include "environment/installation.h"
#include "support/ranges.h"

namespace everypath::environment {
namespace {

/// The string literals on a line that `repr` wrote.
std::vector<std::string> literals_in(std::string_view line) {
  std::vector<std::string> literals;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char quote = line[at];
    if (quote != '\'' && quote != '"') continue;
    std::string& literal = literals.emplace_back();
    for (++at; at < line.size() && line[at] != quote; ++at) {
      if (line[at] == '\\' && at + 1 < line.size()) ++at;
      literal += line[at];
    }
  }
  return literals;
}

/// Reads the table of an import hook: setuptools' `MAPPING`, or the `map_module` calls of the
/// package `editables`, which hatch and pdm use.
void add_redirects(Interpreter& interpreter, const fs::path& hook) {
  const std::string source = text_of(hook);
  for (const std::string_view line : fields_of(source, "\n")) {
    if (!line.starts_with("MAPPING") && !line.starts_with("F.map_module(")) continue;
    const std::vector<std::string> literals = literals_in(line);
    for (std::size_t at = 0; at + 1 < literals.size(); at += 2) {
      fs::path target = literals[at + 1];
      if (target.filename() == "__init__.py") target = target.parent_path();
      if (target.extension() == ".py") target.replace_extension();
      interpreter.redirects.emplace(literals[at], normalized(hook.parent_path() / target));
    }
  }
}

bool add_folder(std::vector<fs::path>& path, const fs::path& folder) {
  if (contains(path, folder) || !is_folder(folder)) return false;
  path.push_back(folder);
  return true;
}

void add_site_folder(Interpreter& interpreter, const fs::path& folder) {
  if (!add_folder(interpreter.site_path, folder)) return;
  for (const std::string& name : names_in(folder, "", ".pth")) {
    const std::string text = text_of(folder / name);
    for (const std::string_view line : fields_of(text, "\n")) {
      if (line.starts_with('#')) continue;
      if (!line.starts_with("import ") && !line.starts_with("import\t")) {
        add_folder(interpreter.site_path, normalized(folder / line));
      } else if (const auto words = fields_of(line, " \t;");
                 words.size() > 1 && words[1].starts_with('_')) {
        add_redirects(interpreter, folder / (std::string(words[1]) + ".py"));
      }
    }
  }
}

void add_prefix(Interpreter& interpreter, const fs::path& prefix) {
  const fs::path name = interpreter.standard_library.filename();
  const fs::path platform = interpreter.standard_library.parent_path().filename();
  add_site_folder(interpreter, prefix / platform / name / "site-packages");
  add_site_folder(interpreter, prefix / "lib" / name / "site-packages");
  // Debian's own interpreter keeps its packages apart from those of one built from source.
  if (!is_file(interpreter.base_prefix / "share/python3/debian_defaults")) return;
  add_site_folder(interpreter, prefix / "local/lib" / name / "dist-packages");
  add_site_folder(interpreter, prefix / "lib/python3/dist-packages");
  add_site_folder(interpreter, prefix / "lib" / name / "dist-packages");
}

void add_user_site(Interpreter& interpreter, const Variables& variable) {
  if (!variable("PYTHONNOUSERSITE").empty()) return;
  fs::path base = variable("PYTHONUSERBASE");
  if (base.empty()) base = fs::path(variable("HOME")) / ".local";
  if (!base.is_absolute()) return;
  add_site_folder(interpreter,
                  base / "lib" / interpreter.standard_library.filename() / "site-packages");
}

}  // namespace

void add_site(Interpreter& interpreter, const Variables& variable) {
  const std::string python_path = variable("PYTHONPATH");
  for (const std::string_view folder : fields_of(python_path, ":"))
    add_folder(interpreter.python_path, normalized(folder));
  if (interpreter.prefix != interpreter.base_prefix) add_prefix(interpreter, interpreter.prefix);
  if (!sees_system_packages(interpreter)) return;
  add_user_site(interpreter, variable);
  add_prefix(interpreter, interpreter.base_prefix);
}

}  // namespace everypath::environment
