#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/span.h"
#include "syntax/ast.h"
#include "transform/names.h"
#include "transform/program.h"
#include "transform/type.h"

/// A static account of types, aliases, effects and handlers. It errs on the side of "unknown", and
/// a transformation rewrites only what it fully explains.
namespace everypath::transform {

struct Variable {
  Type type;
  bool may_be_unbound = true;

  friend bool operator==(const Variable&, const Variable&) = default;
};

/// The local variables at a point. One that is missing is unbound.
struct Store {
  bool is_reachable = false;
  std::map<std::string, Variable> variables;

  [[nodiscard]] Variable get(const std::string& name) const;
  void join(const Store& other);
  friend bool operator==(const Store&, const Store&) = default;
};

/// What running some code may change.
struct Effects {
  NameSet assigned;
  NameSet mutated;  // variables whose list is changed in place
  /// The first place that may do anything at all, such as a call of an unknown function.
  std::optional<Span> opaque;

  friend bool operator==(const Effects&, const Effects&) = default;
};

struct LoopFacts {
  Store head;                              // before any round
  Effects effects;                         // of the guard, the invariants and the body
  Catching catching = Catching::kNothing;  // within the function
};

/// What one scope's analysis tells the others. It only ever grows.
struct Interface {
  std::vector<Type> parameters;  // as declared, joined with what callers pass
  Type returns;
  Catching catching = Catching::kNothing;  // by its callers and its `raises:`
  Effects effects;
  NameSet aliased;                        // variables whose value something else may hold
  NameSet captured;                       // by a lambda or a generator that outlives its expression
  std::map<std::string, Type> constants;  // of the top level

  friend bool operator==(const Interface&, const Interface&) = default;
};

struct ScopeFacts : Interface {
  std::map<const ast::Expr*, Type> types;
  std::map<const ast::Stmt*, LoopFacts> loops;
  std::map<const ast::Expr*, Catching> calls;  // within the function
  NameSet unbound_reads;                       // locals that may be read while unbound

  [[nodiscard]] Type type_of(const ast::Expr& expression) const;
  /// Whether it changes nothing that its caller can see but the lists that it is passed.
  [[nodiscard]] bool is_contained() const;
};

class Facts {
 public:
  explicit Facts(const Program& program);

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const ScopeFacts& of(const Scope& scope) const { return scopes_.at(&scope); }
  ScopeFacts& of(const Scope& scope) { return scopes_.at(&scope); }

  [[nodiscard]] bool is_captured(const std::string& name, const Scope& scope) const;
  /// Whether only the variable `name` can reach its value, so that rebinding it stands for
  /// mutation.
  [[nodiscard]] bool is_sole_owner(const std::string& name, const Scope& scope) const;
  [[nodiscard]] bool mutates_a_parameter(const Scope& function) const;

  /// Gives up on knowing who calls `function`, and with what.
  void escape(const Scope& function);

 private:
  void start(const Scope& scope);
  bool refine();

  const Program& program_;
  std::map<const Scope*, ScopeFacts> scopes_;
  Catching widest_catching_ = Catching::kNothing;  // anywhere in the module
};

}  // namespace everypath::transform
