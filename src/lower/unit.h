#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/code.h"
#include "lower/builder.h"
#include "lower/scopes.h"
#include "support/mangling.h"
#include "support/span.h"
#include "syntax/ast.h"
#include "syntax/source.h"

namespace everypath::lowering {

/// What all the codes of one module share while they are lowered.
struct Context {
  const ir::Module& module;
  const syntax::Source* source = nullptr;  // null for a lone expression
  Scopes scopes;
  bool displays_expressions = false;   // as the interactive prompt does
  std::deque<ast::Expr> made_up = {};  // trees that are in no source, kept for `scopes`

  NameSet bound_globals = {};
  NameSet read_at_top_level = {};
  std::vector<std::pair<std::string, Span>> globals_in_clauses = {};
  std::vector<ir::Definition> definitions = {};
  std::vector<ir::Fault> faults = {};
};

/// What a code takes over from the text around it.
struct Surroundings {
  std::string owner;   // the innermost class, for private names
  std::string prefix;  // of the qualified names of what it defines
  std::uint32_t quantifier_depth = 0;
  bool in_function = false;
  bool in_clause = false;
  bool in_claim = false;  // the condition of minipy's `assume` or `assert`
};

/// Where the value of a name is kept.
struct Binding {
  enum class Kind : std::uint8_t { kGlobal, kRegister, kCell, kNamespace };
  Kind kind = Kind::kGlobal;
  Register slot = kAbsent;
};

enum class Exit : std::uint8_t { kBreak, kContinue, kReturn };

/// A statement that has a say when control leaves its block abruptly.
struct Region {
  Protection outside;
  /// Emits what the exit does here. Returns whether it goes no further.
  std::function<bool(Exit exit, Operand value)> intercept;
};

/// One code while it is lowered: its instructions so far, and what its names mean.
class Unit {
 public:
  /// `code` has its kind, names and parameters. It captures those of the scope's free names for
  /// which `parent` has a cell.
  Unit(Context& context, ir::Code& code, const Scope& scope, const Unit* parent,
       Surroundings surroundings);

  Context& context() { return context_; }
  ir::Code& code() { return code_; }
  [[nodiscard]] const ir::Code& code() const { return code_; }
  [[nodiscard]] const ir::Module& module() const { return context_.module; }
  Builder& builder() { return builder_; }
  [[nodiscard]] const Scope& scope() const { return scope_; }
  Surroundings& surroundings() { return surroundings_; }
  /// Of a class or module whose annotations are evaluated on demand: those that wait.
  std::vector<const ast::AnnAssign*>& deferred_annotations() { return deferred_annotations_; }
  std::vector<Region>& regions() { return regions_; }
  [[nodiscard]] std::string mangled(std::string_view name) const {
    return everypath::mangled(surroundings_.owner, name);
  }

  [[nodiscard]] Binding resolve(std::string_view name) const;
  /// The register of the cell through which a function defined here reaches a mangled name.
  [[nodiscard]] std::optional<Register> cell_of(std::string_view id) const;
  /// The cells that it captured, in registers of the code around it.
  [[nodiscard]] const std::vector<Operand>& closure() const { return closure_; }

  /// Copies the value into `target`. Raises if the name is unbound.
  Operand load(std::string_view name, Register target);
  void store(std::string_view name, Operand value);
  /// For what a class body or top level binds without saying so, such as `__doc__`.
  void store_implicitly(std::string_view name, Operand value);
  /// Raises if the name is unbound.
  void erase(std::string_view name);
  /// The register that is the variable `name` itself, or absent.
  [[nodiscard]] Register register_of(std::string_view name) const;
  /// The same, if it is certainly bound and no expression can change it, so that it needs no copy.
  [[nodiscard]] Register steady_register(std::string_view name) const;

  /// The variables of an inlined comprehension hide others until it is left.
  void enter_comprehension(const Scope& inner);
  /// Its code began at `begin`.
  void leave_comprehension(const Scope& inner, ir::Address begin);
  [[nodiscard]] bool in_comprehension() const { return !comprehensions_.empty(); }

 private:
  using Bindings = std::map<std::string, Binding, std::less<>>;

  void declare_parameters();
  void declare_captured(const Unit& parent);
  void declare_locals();
  void declare(const std::string& id);
  void make_cell(Register slot, Operand value);
  [[nodiscard]] std::optional<Binding> in_comprehensions(std::string_view id) const;
  [[nodiscard]] bool is_class() const { return code_.kind == ir::Code::Kind::kClassBody; }
  [[nodiscard]] bool has_namespace() const {
    return is_class() || code_.kind == ir::Code::Kind::kSnippet;
  }
  [[nodiscard]] bool sees_own_namespace() const;
  [[nodiscard]] std::vector<ir::Variable> visible_in_comprehension(const Scope& inner) const;

  Operand load_global(const std::string& id, Register target);
  Operand load_from(Binding binding, const std::string& id, Register target);
  Operand load_from_namespace(Operand names, Binding otherwise, const std::string& id,
                              Register target);
  void jump_if_in_namespace(const std::string& id, bool when, Label label);

  Context& context_;
  ir::Code& code_;
  const Scope& scope_;
  const Scope* seen_class_ = nullptr;  // of an annotation scope
  Surroundings surroundings_;
  Builder builder_;
  Bindings locals_;
  Bindings captured_;
  std::vector<Bindings> comprehensions_;
  std::vector<Operand> closure_;
  std::vector<Region> regions_;
  std::vector<const ast::AnnAssign*> deferred_annotations_;
};

/// The namespace of a class body or a snippet is its one parameter.
inline constexpr Operand kNamespace = Operand::in(0);

}  // namespace everypath::lowering
