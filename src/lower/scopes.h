#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "support/span.h"
#include "syntax/ast.h"
#include "syntax/comments/contracts.h"

namespace everypath::lowering {

using NameSet = std::set<std::string, std::less<>>;

/// What the text of one function, class body, comprehension or module does with names.
struct Scope {
  /// Its own variables, parameters included, each with its rank in order of appearance.
  std::map<std::string, std::size_t, std::less<>> bound;
  NameSet globals;                                     // declared so
  std::map<std::string, Span, std::less<>> nonlocals;  // declared so, and where
  NameSet free;      // what it, or anything in it, may find in an enclosing function
  NameSet captured;  // what the functions in it look for outside themselves
  NameSet deleted;   // what can become unbound again
  NameSet walrus;    // what `:=` assigns, here or in a comprehension
  bool yields = false;
  bool awaits = false;
  bool introspects = false;  // it calls `locals` or its like, so any variable may be read
  bool sees_class = false;   // an annotation scope that looks into the class body around it
  bool asserts = false;
  syntax::Contract contract;
};

/// The cells that a class body has for the functions in it.
inline constexpr std::string_view kClassCell = "__class__";
inline constexpr std::string_view kNamespaceCell = "__classdict__";
/// The set of the numbers of those annotations of a class or module whose statements have run.
inline constexpr std::string_view kReachedAnnotations = "__conditional_annotations__";
/// The variable by which a generic class gets its type parameters.
inline constexpr std::string_view kTypeParameters = ".type_params";

/// When the annotations of a module are evaluated.
enum class Annotations : std::uint8_t { kNever, kAtOnce, kOnDemand };

/// The statements like `name: annotation` that belong to the scope of `body` itself.
std::vector<const ast::AnnAssign*> annotated_assignments(const ast::Block& body);

/// Analyses each scope once. The nodes must outlive it. Throws `syntax::SyntaxError` where
/// CPython's symbol table does.
class Scopes {
 public:
  explicit Scopes(bool reads_contracts, Annotations mode = Annotations::kNever)
      : reads_contracts_(reads_contracts), annotations_(mode) {}

  [[nodiscard]] Annotations annotations() const { return annotations_; }

  const Scope& of(const ast::Module& module);
  const Scope& of(const ast::FunctionDef& function, std::string_view owner);
  const Scope& of(const ast::ClassDef& definition);
  const Scope& of(const ast::Lambda& lambda, std::string_view owner);
  /// Without its first iterable, which belongs to the scope around it.
  const Scope& of(const ast::Comprehension& comprehension, std::string_view owner);
  /// An expression that is a function of its own, as a clause is, binding what `target` names.
  Scope of_expression(const ast::Expr& body, const ast::Expr* target, std::string_view owner);
  /// In any of the scopes so far.
  [[nodiscard]] NameSet declared_globals() const;

  /// An annotation scope is analysed with the scope around it. Its `key` is what it evaluates: a
  /// list of type parameters, a bound, a default or an alias's value, or the annotations of a list
  /// of parameters or of a body.
  [[nodiscard]] const Scope& annotation_scope(const void* key) const {
    return annotation_scopes_.at(key);
  }
  const Scope& add_annotation_scope(const void* key, Scope scope) {
    return annotation_scopes_[key] = std::move(scope);
  }

 private:
  const Scope* find(const void* node) const;

  bool reads_contracts_;
  Annotations annotations_;
  std::unordered_map<const void*, Scope> known_;
  std::unordered_map<const void*, Scope> annotation_scopes_;
};

}  // namespace everypath::lowering
