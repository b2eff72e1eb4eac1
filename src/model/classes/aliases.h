#pragma once

#include "model/name.h"
#include "model/step.h"
#include "model/value.h"

namespace everypath {

/// `origin[key]` as an annotation.
Value make_alias(Step& step, const Value& origin, const Value& key);
/// `Union[*options]`: flat, without repeats, and a single option stands for itself.
Value make_union(Step& step, Values options);
/// `left | right` on annotations, or `NotImplemented`.
Value unite(Step& step, const Value& left, const Value& right);
/// `list` for `typing.List`, `list[T]` for `typing.List[T]`, and `T` for `Annotated[T, ...]`.
Value in_built_in_spelling(Step& step, const Value& annotation);
bool is_union(const Value& value);
/// Whether `object` is an alias such as `list[int]`, and leaves this attribute to its origin.
bool is_read_from_origin(Step& step, const Value& object, Name name);

}  // namespace everypath
