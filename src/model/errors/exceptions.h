#pragma once

#include <string>
#include <vector>

#include "model/name.h"
#include "model/step.h"
#include "model/value.h"

namespace everypath {

/// The attributes under which an exception keeps its `__context__` and its `__traceback__`.
inline constexpr Name kContextKey = "__everypath_context__";
inline constexpr Name kTracebackKey = "__everypath_traceback__";

const Type& exception_type(Error error);
/// The built-in exception class of that name, or null.
const Type* find_exception_type(Name name);
/// Whether it is `BaseException` or a built-in type that derives from it.
bool is_exception_type(const Type& type);

/// Whether it is an exception whose `__init__` has keywords, and so is in the prelude.
bool takes_keywords(const Type& type);

/// An `Instance` whose attribute `args` holds `arguments`.
Value make_exception(Step& step, const Type& type, std::vector<Value> arguments);
/// Whether it is `BaseException` or derives from it.
bool is_exception_class(Step& step, const Value& value);
/// Whether `except handled` catches `exception`. Raises where `handled` is no exception class or
/// tuple of such.
bool catches(Step& step, const Value& handled, const Value& exception);

}  // namespace everypath
