#include "cli/project/subproject.h"

#include <system_error>

#include "cli/arguments/command_line.h"
#include "cli/arguments/config.h"
#include "cli/io/console.h"
#include "cli/io/files.h"
#include "environment/discovery.h"

namespace everypath::cli {
namespace {

std::shared_ptr<const environment::Interpreter> interpreter_for(const Settings& settings,
                                                                const std::string& path) {
  if (settings.command == Command::kTransform) return nullptr;
  try {
    const environment::Discovery discovery = environment::find_interpreter(
        {.python = settings.python, .project = path, .requires_python = required_python(path)});
    for (const std::string& warning : discovery.warnings) print_note(warning);
    return discovery.interpreter;
  } catch (const environment::NotFound& error) {
    throw UsageError(error.what());
  }
}

}  // namespace

Subproject::Subproject(const Settings& invoked, const std::string& path)
    : settings(settings_at(invoked, path)), python(interpreter_for(settings, path)) {
  for (const DeclaredInputs& declared : settings.declared_inputs) {
    if (declared.function.path.empty())
      print_note("tool.everypath.inputs names " + declared.key + ", which is in no file");
  }
}

std::filesystem::path Subproject::root_of(const std::string& path) {
  for (auto folder = absolute_path(path);; folder = folder.parent_path()) {
    for (const char* mark : {"pyproject.toml", ".python-version", ".venv", "venv", "pyvenv.cfg"}) {
      std::error_code ignored;
      if (std::filesystem::exists(folder / mark, ignored)) return folder;
    }
    if (!folder.has_relative_path()) return {};
  }
}

}  // namespace everypath::cli
