#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "machine/machine.h"

/// What a path has imported, and where it looks for more: `sys.modules` and `sys.path`.
namespace everypath {

/// Sets both up for the project that the file `target` belongs to.
void begin_project(Machine& machine, const std::string& target);
/// That file.
std::string project_target(Machine& machine);
/// Takes the project's modules out of reach of imports, and brings back those that the last call
/// took. Libraries stay, so that two revisions of a project share their classes.
void switch_project(Machine& machine);

/// `sys.modules[key]`, or unbound.
Value find_imported(Machine& machine, std::string_view key);
void set_imported(Machine& machine, std::string_view key, const Value& module);
/// Removes a module that has failed. With `and_inner`, the modules in that package too.
void forget_imported(Machine& machine, std::string_view key, bool and_inner);

/// A module whose top-level code has not run. `file` has no code for a namespace package.
Value create_module(Machine& machine, const ModuleFile& file, std::string_view name);
/// The project's module that was made from the file, under whatever name, or unbound.
Value module_of_file(Machine& machine, const ModuleFile& file);
/// The modules that were made from the project's files.
std::vector<Value> project_modules(Machine& machine);

/// `sys.path`, or the `__path__` of a package.
std::vector<std::string> search_path(Machine& machine);
std::vector<std::string> folders_in(Machine& machine, const Value& path);
/// Whether it is `sys.modules` or `sys.path`.
bool belongs_to_imports(Machine& machine, const Value& object);

/// The text of a str that must be constant.
std::string constant_name(Step& step, const Value& text);

}  // namespace everypath
