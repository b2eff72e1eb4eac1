#pragma once

#include <algorithm>
#include <string_view>

#include "support/python_version.h"

/// The built-in names, and the attributes of built-in types, that CPython 3.11 lacks.
namespace everypath {

struct LaterName {
  enum class Form : bool { kMethod, kField };

  std::string_view owner;  // a type, or the module "builtins"
  std::string_view name;
  PythonRule rule;
  Form form = Form::kMethod;
};

inline constexpr LaterName kLaterNames[] = {
    {"ImportError", "name_from", {12}, LaterName::Form::kField},
    {"async_generator", "ag_suspended", {12}, LaterName::Form::kField},
    {"bytes", "__buffer__", {12}},
    {"function", "__type_params__", {12}, LaterName::Form::kField},
    {"int", "is_integer", {12}},
    {"type", "__type_params__", {12}, LaterName::Form::kField},

    {"builtins", "PythonFinalizationError", {13}},
    {"builtins", "_IncompleteInputError", {13}},
    {"code", "__replace__", {13}},
    {"coroutine", "__class_getitem__", {13}},
    {"generator", "__class_getitem__", {13}},
    {"property", "__name__", {13}, LaterName::Form::kField},

    {"SyntaxError", "_metadata", {14}, LaterName::Form::kField},
    {"UnionType", "__class_getitem__", {14}},
    {"UnionType", "__mro_entries__", {14}},
    {"UnionType", "__name__", {14}, LaterName::Form::kField},
    {"UnionType", "__origin__", {14}, LaterName::Form::kField},
    {"UnionType", "__qualname__", {14}, LaterName::Form::kField},
    {"classmethod", "__class_getitem__", {14}},
    {"code", "co_branches", {14}},
    {"float", "from_number", {14}},
    {"frame", "f_generator", {14}, LaterName::Form::kField},
    {"function", "__annotate__", {14}, LaterName::Form::kField},
    {"module", "__annotate__", {14}, LaterName::Form::kField},
    {"staticmethod", "__class_getitem__", {14}},
    {"type", "__annotate__", {14}, LaterName::Form::kField},

    {"async_generator", "ag_state", {15}, LaterName::Form::kField},
    {"builtins", "ImportCycleError", {15}},
    {"builtins", "__lazy_import__", {15}},
    {"builtins", "frozendict", {15}},
    {"builtins", "sentinel", {15}},
    {"coroutine", "cr_state", {15}, LaterName::Form::kField},
    {"generator", "gi_state", {15}, LaterName::Form::kField},
    {"slice", "__class_getitem__", {15}},
};

/// Null for a name of the module `builtins` that every version has, or none.
constexpr const LaterName* find_later_builtin(std::string_view name) {
  const auto* found = std::ranges::find_if(kLaterNames, [&](const LaterName& each) {
    return each.name == name && each.owner == "builtins";
  });
  return found == std::end(kLaterNames) ? nullptr : found;
}

}  // namespace everypath
