#include "environment/installation.h"

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "environment/files.h"
#include "environment/version.h"

namespace everypath::environment {
namespace {

constexpr std::string_view kPython = "python";

/// The value of a `key = value` line of pyvenv.cfg.
std::string_view setting(std::string_view configuration, std::string_view key) {
  for (const std::string_view line : fields_of(configuration, "\n")) {
    const std::size_t split = line.find('=');
    if (split != std::string_view::npos && trimmed(line.substr(0, split)) == key)
      return trimmed(line.substr(split + 1));
  }
  return "";
}

std::optional<PythonVersion> version_in_name(std::string_view name) {
  return name.starts_with(kPython) ? parse_version(name.substr(kPython.size())) : std::nullopt;
}

std::optional<fs::path> executable_at(const fs::path& path) {
  const fs::file_type type = type_of(path);
  if (type == fs::file_type::regular) return path;
  if (type != fs::file_type::directory) return std::nullopt;
  for (const char* name : {"bin/python3", "bin/python"}) {
    if (is_file(path / name)) return path / name;
  }
  return std::nullopt;
}

/// The standard library below a prefix. `name` may be empty where the executable does not tell it.
std::optional<fs::path> library_under(const fs::path& prefix, const std::string& name) {
  for (const char* folder : {"lib", "lib64"}) {
    const std::vector<std::string> names =
        name.empty() ? names_in(prefix / folder, kPython) : std::vector{name, name + "t"};
    for (const std::string& each : names) {
      if (version_in_name(each) && is_file(prefix / folder / each / "os.py"))
        return prefix / folder / each;
    }
  }
  return std::nullopt;
}

/// The full version, from the C headers. Some systems package them apart.
std::optional<PythonVersion> version_in_headers(const Interpreter& found) {
  const std::string header =
      text_of(found.base_prefix / "include" / found.standard_library.filename() / "patchlevel.h");
  const std::size_t quote = header.find('"', header.find("#define PY_VERSION "));
  return quote == std::string::npos ? std::nullopt : parse_version(header.substr(quote + 1));
}

std::optional<PythonVersion> version_of_environment(std::string_view configuration) {
  for (const std::string_view key : {"version", "version_info"}) {
    if (const auto version = parse_version(setting(configuration, key))) return version;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Interpreter> read_installation(const fs::path& path) {
  const std::optional<fs::path> executable = executable_at(normalized(path));
  if (!executable) return std::nullopt;
  Interpreter found{.executable = *executable, .prefix = executable->parent_path().parent_path()};
  const std::string configuration = text_of(found.prefix / "pyvenv.cfg");
  const fs::path home = setting(configuration, "home");

  std::error_code error;
  fs::path real = fs::canonical(*executable, error);
  if (error || !real.filename().string().starts_with(kPython)) return std::nullopt;
  const std::optional<PythonVersion> stated = version_of_environment(configuration);
  const std::optional<PythonVersion> named = version_in_name(real.filename().string());
  const std::string name = named ? short_name(*named) : stated ? short_name(*stated) : "";

  std::optional<fs::path> library = library_under(real.parent_path().parent_path(), name);
  if (!library && !home.empty()) {  // the environment holds a copy of the executable
    real = fs::weakly_canonical(home / (name.empty() ? "python3" : name), error);
    library = library_under(real.parent_path().parent_path(), name);
  }
  if (!library) return std::nullopt;
  found.standard_library = *library;
  found.extensions = *library / "lib-dynload";
  found.base_prefix = library->parent_path().parent_path();
  if (home.empty()) found.prefix = found.base_prefix;

  found.version = *version_in_name(library->filename().string());
  for (const std::optional<PythonVersion>& full : {stated, version_in_headers(found)}) {
    if (full && short_name(*full) == short_name(found.version)) found.version = *full;
  }
  return found;
}

bool sees_system_packages(const Interpreter& interpreter) {
  if (interpreter.prefix == interpreter.base_prefix) return true;
  const std::string configuration = text_of(interpreter.prefix / "pyvenv.cfg");
  const std::string_view value = setting(configuration, "include-system-site-packages");
  return value.empty() || value == "true" || value == "True";
}

}  // namespace everypath::environment
