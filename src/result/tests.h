#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "result/common.h"
#include "support/parameter_kind.h"

namespace everypath::result {

/// The literal of `*args` is a tuple, and that of `**kwargs` a dict.
struct Parameter {
  std::string name;
  ParameterKind kind = ParameterKind::kPositionalOrKeyword;
};

enum class CallableKind : std::uint8_t {
  kFunction,  // also static and class methods, called as `Class.method(...)`; no `cls` is listed
  kMethod,    // the first parameter is the receiver
  kProperty,  // the only parameter is the receiver
};

/// A name that a literal or an exception needs, and where it is defined.
struct Import {
  std::string name;    // as the literal spells it, up to the first dot
  std::string module;  // of the standard library, such as "collections"; or else
  std::string file;    // the user's file that defines it
};

/// One path, as a concrete run.
struct TestCase {
  Bindings inputs;  // a literal for each parameter
  /// `kReturn`, `kNormal` or `kException`. The `value` is empty if no literal compares equal to the
  /// result, as for an object without `__eq__`.
  Ending ending;
  /// What else holds after the call: an expression over the parameters and `result`, such as
  /// "items" or "self.count" or "result.size", with the literal that it equals. Changed arguments
  /// go here.
  Bindings afterwards;
  std::string bug;  // why `check` calls this run a bug; empty if it does not
};

/// The result of `tests` on one function.
struct Tests {
  Subject subject;
  CallableKind kind = CallableKind::kFunction;
  bool is_generator = false;  // a case's value is then the list of what it yields
  std::vector<Parameter> parameters;
  std::vector<TestCase> cases;
  std::vector<Import> imports;        // for the cases; the function itself is not listed
  std::vector<Diagnostic> unreached;  // branches that no case covers, each with why
  std::string explanation;            // why there are no cases, or fewer than paths; or empty
  Stats stats;
};

}  // namespace everypath::result
