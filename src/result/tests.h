#pragma once

#include <compare>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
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
  kConstruction,  // `__post_init__`: making the only parameter is the call
};

/// A name that a literal or an exception needs, and where it is defined.
struct Import {
  std::string name;        // as the literal spells it, up to the first dot
  std::string module;      // of the standard library, such as "collections"; or else
  std::string file;        // the user's file that defines it
  std::string member{};    // its name there, if that is another
  bool is_module = false;  // it is that module itself
};

/// Stands for the module in a `Restoration`.
inline constexpr std::string_view kModuleMark = "__subject__";

/// Something in a module of the user's that a test changes, and that must be put back.
struct Restoration {
  enum class Form : std::uint8_t { kAttribute, kNewAttribute, kSequence, kTable, kCache };

  Form form = Form::kAttribute;
  std::string file;
  std::string expression;  // such as `__subject__.Cart.count`
  unsigned depth = 0;      // what holds it has a smaller one

  friend auto operator<=>(const Restoration&, const Restoration&) = default;
};

/// How a test gets the result from what the call gives.
enum class Consumption : std::uint8_t { kAsItIs, kListed, kAwaited, kListedAsync };

/// A statement that comes before the call.
struct Preparation {
  std::string receiver;  // the parameter that `source` follows, as in `.push(1)`; or empty
  std::string source;
};

/// What a test sets up, so that the outside world answers as it did in the run.
struct World {
  std::vector<std::string> modules;     // that the others name
  std::vector<std::string> contexts;    // for `with`
  std::vector<std::string> statements;  // which run inside those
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

  Bindings sources{};  // the inputs in terms of `Tests::imports`; empty if they read the same
  Bindings aliases{};  // the parameters that are an earlier one
  std::vector<Preparation> preparations{};
  World world{};
  std::string path_to_callee{};  // from its module, if the receiver does not lead to it
  bool is_scripted = false;      // its inputs must be made by statements inside the test
  Consumption consumption = Consumption::kAsItIs;
};

/// The result of `tests` on one function.
struct Tests {
  Subject subject;
  CallableKind kind = CallableKind::kFunction;
  std::vector<Parameter> parameters;
  std::vector<TestCase> cases;
  std::vector<Import> imports;  // for the cases; the function itself is not listed
  std::set<Restoration> restorations;
  std::vector<Diagnostic> unreached;  // branches that no case covers, each with why
  std::string explanation;            // why there are no cases, or fewer than paths; or empty
  Stats stats;
};

}  // namespace everypath::result
