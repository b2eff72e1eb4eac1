#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/commands.h"
#include "analysis/inputs/objects.h"
#include "analysis/session.h"
#include "analysis/subject/failures/announcements.h"
#include "analysis/subject/lasting_data.h"
#include "explore/not_modelled.h"
#include "ir/code.h"
#include "machine/calls/contracts.h"
#include "machine/state.h"
#include "model/symbolic/symbolic_type.h"
#include "unparse/witnesses/witness.h"

namespace everypath {

struct Failure;

/// A parameter of the function under analysis, or an input of top-level code.
struct Input {
  std::string name;
  ir::Parameter::Kind kind = ir::Parameter::Kind::kPositionalOrKeyword;
  SymbolicTypeRef type;      // null until `declare_inputs`
  SymbolicTypeRef fallback;  // its default, if that is plain
  bool is_used = true;
  std::vector<ClassInvariant> invariants;     // of the objects in it
  std::vector<std::size_t> possible_aliases;  // the earlier inputs that may be the same object

  [[nodiscard]] bool is_guessed() const;
};

/// The calls that may come before the one under analysis.
struct History {
  std::optional<std::size_t> input;  // whose methods they call; else they change globals
  SymbolicTypeRef steps;
  std::string gap;  // what is left out, if anything
};

/// What Python passes for the first parameter of a method.
enum class Receiver : std::uint8_t { kNone, kObject, kClass };

/// How the assumption ends that names a guess, and the one that goes with a value of `Any`.
inline constexpr std::string_view kByAGuess = ", by a guess";
inline constexpr std::string_view kWellBehaved = "a value of Any is well behaved";

/// What is analysed, in the state that importing its module leaves.
struct Subject {
  [[nodiscard]] bool is_top_level() const { return code->kind == ir::Code::Kind::kModule; }
  [[nodiscard]] Location location() const { return {code, code->span}; }
  /// Whether its name begins with an underscore, and is not that of a special method.
  [[nodiscard]] bool is_private() const;
  /// Whether it is a `__post_init__`, which runs as its object is made.
  [[nodiscard]] bool is_validator() const {
    return owner.is_bound() && code->name == "__post_init__" && !inputs.empty();
  }
  [[nodiscard]] bool is_constructor() const {
    return is_validator() || (owner.is_bound() && code->name == "__init__");
  }
  /// Of the inputs, and then of the histories.
  [[nodiscard]] std::vector<SymbolicTypeRef> all_types() const;
  /// An action that runs it on one value for each input. An unbound one takes its default.
  Value call(Machine& machine, Values arguments) const;
  /// A call that can be pasted into Python, given a literal for each input that it passes.
  [[nodiscard]] std::string call_text(const std::vector<std::string>& literals) const;

  std::string name;
  const ir::Code* code = nullptr;
  State state;
  Value module;
  Value callee;                // as decorators left it; unbound for top-level code
  std::string path_to_callee;  // from its module, such as `Cart.total.fget`
  Value owner;                 // the class of a method
  Value command;               // of `click`, if the callee is the callback of one
  Receiver receiver = Receiver::kNone;
  bool overrides_library = false;  // it is a method that a base from a library has too
  std::vector<Input> inputs;
  std::vector<WrittenContract> contracts;  // its own, and then those that it inherits
  Announcements announced;
  std::vector<History> histories;
  std::vector<SymbolicTypeRef> definitions;  // that the references in their types lead to
  /// For each class that has needed one, a way to make an instance, if one was found.
  mutable std::map<const SymbolicType*, std::optional<Witness>> examples;
  std::vector<ClassInvariant> kept_invariants;  // which a method must leave true of its first input
  std::vector<Value> allowed_exceptions;        // the classes that `raises:` lists
  /// Whether it has a contract that forbids even a deliberate exception unless it is listed.
  bool restricts_exceptions = false;
  std::vector<std::string> assumptions;
  LastingData lasting_data;
  std::shared_ptr<EffectMemory> effects;  // of its snapshot, if it has one
  /// While a precondition is tried out: that one, and the only exception that counts as a failure.
  const ir::Clause* extra_precondition = nullptr;
  const Failure* sole_failure = nullptr;
};

/// The code that a target names. Throws `SourceError` or `UsageError`.
const ir::Code& code_of(const Workspace& workspace, const Target& target);
result::Subject describe(const Target& target, const ir::Code& code);

/// Imports the target's module, on top of `earlier` if there is one, and finds the function there.
/// Throws `NotModelled`.
Subject load_subject(Session& session, const Target& target, const State* earlier = nullptr);

}  // namespace everypath
