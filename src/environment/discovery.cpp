#include "environment/discovery.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "environment/files.h"
#include "environment/installation.h"
#include "environment/managers.h"
#include "environment/site.h"
#include "environment/version.h"
#include "support/ranges.h"

namespace everypath::environment {
namespace {

std::string supported_range() {
  return fmt::format("everypath supports 3.{} to 3.{}", kOldestPython.minor, kNewestPython.minor);
}

/// pre-commit activates the environment that it has made for a hook, where the project's packages
/// are not installed.
bool belongs_to_a_hook(const fs::path& environment) {
  return is_file(environment / ".install_state_v1") || is_file(environment / ".install_state_v2");
}

/// Goes through the places in their order, until one has an interpreter that a specifier admits.
class InterpreterSearch {
 public:
  InterpreterSearch(const Request& request, std::string specifier)
      : variable_(request.variable),
        project_(normalized(request.project)),
        specifier_(std::move(specifier)) {}

  std::optional<Interpreter> run() {
    const bool is_found = try_variable("VIRTUAL_ENV") || try_variable("CONDA_PREFIX") ||
                          try_project() || try_path() || try_all_in(pyenv_versions(variable_)) ||
                          try_all_in(uv_versions(variable_));
    return is_found ? std::move(found_) : std::nullopt;
  }

  /// Why each environment that the user set up was passed over.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  [[nodiscard]] std::string account() const {
    std::vector<std::string> versions;
    for (const PythonVersion& version : seen_) versions.push_back(dotted(version));
    return fmt::format(
        "sought in VIRTUAL_ENV, CONDA_PREFIX, the project's .venv, PATH, {} and {}, which have {}",
        pyenv_versions(variable_).string(), uv_versions(variable_).string(),
        versions.empty() ? "no Python" : fmt::format("only {}", fmt::join(versions, ", ")));
  }

 private:
  bool try_installation(const fs::path& path) {
    found_ = read_installation(path);
    if (!found_) return false;
    seen_.insert(found_->version);
    return is_supported(found_->version) && admits(specifier_, found_->version);
  }

  bool try_any(const std::vector<fs::path>& paths) {
    return std::ranges::any_of(paths, [&](const fs::path& path) { return try_installation(path); });
  }

  bool try_all_in(const fs::path& versions) { return try_any(installations_in(versions)); }

  bool try_environment(const fs::path& folder) {
    if (try_installation(folder)) return true;
    std::string reason = "it has no CPython with a standard library";
    if (found_) {
      reason = fmt::format("it has Python {}, and {}", dotted(found_->version),
                           is_supported(found_->version)
                               ? fmt::format("requires-python is `{}`", specifier_)
                               : supported_range());
    }
    std::string warning =
        fmt::format("the environment {} is not used: {}", normalized(folder).string(), reason);
    add_once(warnings_, std::move(warning));
    return false;
  }

  bool try_variable(const char* name) {
    const std::string folder = variable_(name);
    return !folder.empty() && !belongs_to_a_hook(folder) && try_environment(folder);
  }

  /// The nearest environment beside the project, or the one that it is installed in.
  bool try_project() {
    for (fs::path folder = project_; folder.has_relative_path(); folder = folder.parent_path()) {
      for (const fs::path& each : {folder, folder / ".venv", folder / "venv"}) {
        if (is_file(each / "pyvenv.cfg")) return try_environment(each);
      }
    }
    return false;
  }

  bool try_path() {
    const std::string path = variable_("PATH");
    std::vector<fs::path> folders;  // that were searched in vain
    const auto try_usual_names = [&](const fs::path& folder) {
      if (!is_folder(folder) || belongs_to_a_hook(folder.parent_path())) return false;
      folders.push_back(folder);
      return try_any(behind_shims(normalized(folder), project_, variable_)) ||
             try_any({folder / "python3", folder / "python"});
    };
    const auto try_numbered_names = [&](const fs::path& folder) {
      for (PythonVersion version = kOldestPython; is_supported(version); ++version.minor) {
        if (try_installation(folder / short_name(version))) return true;
      }
      return false;
    };
    return std::ranges::any_of(fields_of(path, ":"), try_usual_names) ||
           std::ranges::any_of(folders, try_numbered_names);
  }

  const Variables& variable_;
  fs::path project_;
  std::string specifier_;
  std::optional<Interpreter> found_;
  std::set<PythonVersion> seen_;
  std::vector<std::string> warnings_;
};

Interpreter interpreter_of_version(const Request& request) {
  if (!is_supported(*parse_version(request.python)))
    throw NotFound(
        fmt::format("Python {} was asked for, and {}", request.python, supported_range()));
  InterpreterSearch search(request, fmt::format("=={}.*", request.python));
  if (auto found = search.run()) return std::move(*found);
  throw NotFound(fmt::format("there is no Python {}; {}", request.python, search.account()));
}

/// What running `command` would start. It may be one of pyenv's shims.
std::optional<Interpreter> behind_command(const fs::path& command, const Request& request) {
  for (const fs::path& prefix : behind_shims(normalized(command).parent_path(),
                                             normalized(request.project), request.variable)) {
    if (auto found = read_installation(prefix / "bin" / command.filename())) return found;
  }
  return read_installation(command);
}

Interpreter interpreter_at(const Request& request) {
  const bool may_be_command = request.python.find('/') == std::string::npos;
  std::optional<Interpreter> found = behind_command(request.python, request);
  const std::string path = may_be_command ? request.variable("PATH") : "";
  for (const std::string_view folder : fields_of(path, ":")) {
    if (!found) found = behind_command(fs::path(folder) / request.python, request);
  }
  if (!found) {
    throw NotFound(fmt::format("there is no CPython with a standard library at {}{}",
                               normalized(request.python).string(),
                               may_be_command ? ", nor one of that name on PATH" : ""));
  }
  if (!is_supported(found->version)) {
    throw NotFound(fmt::format("{} is Python {}, and {}", request.python, dotted(found->version),
                               supported_range()));
  }
  return std::move(*found);
}

}  // namespace

bool names_version(const std::string& python) {
  return python.find_first_not_of("0123456789.") == std::string::npos && parse_version(python);
}

Discovery find_interpreter(const Request& request) {
  Discovery discovery;
  std::optional<Interpreter> found;
  if (request.python.empty()) {
    InterpreterSearch search(request, request.requires_python);
    found = search.run();
    discovery.warnings = search.warnings();
    if (!found && !request.requires_python.empty()) {
      discovery.warnings.push_back(fmt::format("no Python meets requires-python `{}`; {}",
                                               request.requires_python, search.account()));
    }
  } else {
    found =
        names_version(request.python) ? interpreter_of_version(request) : interpreter_at(request);
  }
  if (found) {
    add_site(*found, request.variable);
    discovery.interpreter = std::make_shared<const Interpreter>(std::move(*found));
  }
  return discovery;
}

}  // namespace everypath::environment
