#pragma once

#include "analysis/session.h"
#include "analysis/subject/subject.h"

namespace everypath {

/// What a command can show, besides the values of the inputs.
struct Circumstances {
  bool heirs = true;          // the subclasses that inherit a class method or an `__init__`
  bool is_compared = false;   // with another function, so its own code must not shape its inputs
  bool histories = false;     // the calls that an object has seen
  bool shared_state = false;  // the calls that have changed globals, and inputs that are one object
};
inline constexpr Circumstances kAllCircumstances{.histories = true, .shared_state = true};

/// Gives each input its type: from `--input`, else from its annotation, else by a guess. Throws
/// `UsageError` for a bad `--input`.
void declare_inputs(Session& session, Subject& subject, Circumstances circumstances = {});

/// The symbolic type that the text of an annotation declares in `module`, if that is made of
/// built-in types alone; else null.
SymbolicTypeRef type_of_annotation(Session& session, State& state, const Value& module,
                                   std::string_view text);

}  // namespace everypath
