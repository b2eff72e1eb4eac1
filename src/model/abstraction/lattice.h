#pragma once

#include <vector>

#include "model/symbolic/shape.h"

/// Shapes as sets of values, ordered by inclusion. Each answer is null or false if an operand is
/// null.
namespace everypath {

/// The shape without values.
ShapeRef no_value();
/// A narrow shape that has all the values of both.
ShapeRef join(const ShapeRef& first, const ShapeRef& second);
/// The same, but a bound of `earlier` that has to move moves so far that a chain of these ends.
ShapeRef widen(const ShapeRef& earlier, const ShapeRef& added);
/// Whether `outer` is sure to have all the values of `inner`.
bool includes(const ShapeRef& outer, const ShapeRef& inner);

/// Whether a path that uses such a value makes a note, which a wider shape would lose.
bool makes_notes(const Shape& shape);
/// Whether some value of the shape is, or holds, an object that is made for it.
bool makes_objects(const Shape& shape);

}  // namespace everypath
