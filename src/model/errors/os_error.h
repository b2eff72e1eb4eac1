#pragma once

#include "model/objects.h"
#include "model/step.h"
#include "model/value.h"

/// `OSError` gives its arguments a meaning: a number, its message, and the names of files.
namespace everypath {

bool is_os_error_class(Step& step, const Value& type);
bool is_os_error_field(Name name);

/// Whether the arguments are read by `OSError.__init__`, and not by its `__new__`.
bool is_filled_by_init(Step& step, const Value& type);

/// The class that calling `type` makes: `OSError` itself picks a subclass by the number.
Value os_error_class(Step& step, const Value& type, Values arguments);
/// Sets `args` and the fields.
void fill_os_error(const Value& type, Values arguments, Attributes& attributes);

}  // namespace everypath
