#pragma once

#include "analysis/session.h"
#include "analysis/subject/subject.h"

namespace everypath {

/// Whether a class method or an `__init__` is also given the subclasses that inherit it.
enum class Heirs : std::uint8_t { kIncluded, kLeftOut };

/// Gives each input its shape: from `--input`, else from its annotation, else by a guess. Throws
/// `NotModelled` where there is nothing to go on, and `UsageError` for a bad `--input`.
void declare_inputs(Session& session, Subject& subject, Heirs heirs = Heirs::kIncluded);

/// The shape that the text of an annotation declares in `module`, if that is made of built-in types
/// alone; else null.
ShapeRef shape_of_annotation(Session& session, State& state, const Value& module,
                             std::string_view text);

}  // namespace everypath
