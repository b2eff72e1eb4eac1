#pragma once

#include <string>
#include <string_view>

#include "machine/machine.h"
#include "model/type.h"

/// The `import` statement. Whatever has to run a module hands over to its top-level code, after
/// which the current instruction runs again and finds it done.
namespace everypath {

/// Whether `frame` runs a module for an import, or has been called by one that does.
bool is_importing(const Frame& frame);

/// The module `name`, which may start with dots, for the code in the current frame.
Value import_module(Machine& machine, std::string_view name);
/// The same for an action, which has no frame.
Value import_absolute(Machine& machine, std::string_view name);
/// What `from module import name` binds. The name `*` binds the globals itself.
Value import_from(Machine& machine, const Value& module, Name name);
/// The module of a target's file, after the packages around it.
Value import_target(Machine& machine, const std::string& path);

/// The frame of an import has returned.
void finish_import(Machine& machine, const Frame& finished);
/// An exception has left the frame of an import, which is popped. Gives whether the module is an
/// unknown value instead, so that the exception must go no further.
bool abandon_import(Machine& machine, const Frame& failed, const Value& exception);

Natives import_intrinsics();

}  // namespace everypath
