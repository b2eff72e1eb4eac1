#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/step.h"
#include "model/symbolic/symbolic_type.h"
#include "term/store.h"

namespace everypath {

/// A symbolic value as a whole: an input, a choice, or what a proof has abstracted.
struct Root {
  enum class Role : std::uint8_t { kInput, kChoice, kAbstraction, kAuxiliary };

  Role role = Role::kInput;
  std::string name;
  std::string description;              // such as "havoc at line 4"; empty for an input
  std::uint32_t serial = 0;             // tells apart the roots that one path makes
  unsigned binders = 0;                 // made under so many quantifiers, it is a function of them
  std::optional<std::int64_t> longest;  // bounds all lengths in it, for a search among small inputs
};

/// A place in a symbolic value, such as "an item of an item of `grid`". Its symbols are functions
/// of the indices that lead there, so equal indices give equal values.
class SymbolicInput {
 public:
  /// Which fact about the place a symbol stands for.
  enum class Facet : std::uint8_t {
    kValue,     // of a bool, int or float
    kLength,    // of a sequence or table
    kOption,    // which part of a union it is
    kPosition,  // of an int among the keys of a table, or -1; that int is one more argument
  };

  SymbolicInput(TermStore& terms, Root root, const SymbolicTypeRef& type);
  SymbolicInput(const SymbolicInput& parent, std::size_t position);

  [[nodiscard]] const Root& root() const { return *root_; }
  [[nodiscard]] const SymbolicType& type() const { return *type_; }
  /// Null for a root.
  [[nodiscard]] const SymbolicInput* parent() const { return parent_; }
  /// Which of its parent's parts it is.
  [[nodiscard]] std::size_t position() const { return position_; }
  /// The place of `type().parts[at]`. In a sequence or table it takes one more index.
  [[nodiscard]] const SymbolicInput& part(std::size_t at) const;
  [[nodiscard]] unsigned arity() const { return arity_; }
  /// Differs between any two places.
  [[nodiscard]] const std::string& key() const { return key_; }
  /// For a message, such as `order.lines[...].price`.
  [[nodiscard]] std::string describe() const;

  [[nodiscard]] Term value(std::span<const Int> indices) const;
  [[nodiscard]] Int length(std::span<const Int> indices) const;
  [[nodiscard]] Int option(std::span<const Int> indices) const;
  /// The last of `indices` is the key.
  [[nodiscard]] Int key_position(std::span<const Int> indices) const;
  /// The same for a key that is no int. Keys whose `terms` are the same must be equal.
  [[nodiscard]] Int key_position(std::span<const Int> indices, std::vector<Term> terms) const;

 private:
  [[nodiscard]] const Symbol& symbol(Facet facet) const;

  TermStore* terms_;
  std::shared_ptr<const Root> root_;
  SymbolicTypeRef type_;
  const SymbolicInput* parent_ = nullptr;
  std::size_t position_ = 0;
  unsigned arity_ = 0;
  std::string key_;
  mutable std::vector<std::unique_ptr<SymbolicInput>> parts_;
  mutable std::vector<std::vector<Term>> sought_keys_;
  mutable std::optional<Symbol> symbol_;  // a type has one facet at most
};

/// What `SymbolSpec::origin` points to.
struct SymbolOrigin final : Counted {
  SymbolOrigin(const SymbolicInput& at, SymbolicInput::Facet about) : place(&at), facet(about) {}

  const SymbolicInput* place;
  SymbolicInput::Facet facet;
};

/// Owns the roots of one analysis. Asking twice for the same gives the same symbols.
class SymbolicInputs {
 public:
  explicit SymbolicInputs(TermStore& terms) : terms_(terms) {}
  const SymbolicInput& root(Root root, const SymbolicTypeRef& type);
  /// A root with the symbols of `original`, but with objects of its own, of the classes in `type`.
  const SymbolicInput& twin(const SymbolicInput& original, const SymbolicTypeRef& type);

 private:
  TermStore& terms_;
  std::map<std::string, std::unique_ptr<SymbolicInput>> roots_;
};

/// A part of an input that no path has asked for yet. It lies only in a register, a cell or an
/// attribute of an instance, and whatever reads it from there calls `undefer`.
struct Deferred final : Immutable {
  Deferred(const SymbolicInput& at, std::vector<Int> where)
      : place(&at), indices(std::move(where)) {}
  void for_each_value(ValueVisitor /*visit*/) const override {}

  const SymbolicInput* place;
  std::vector<Int> indices;
};

/// Stands between a part of an input and the reason, in the message of a path that needs the part.
inline constexpr std::string_view kCannotBeBuilt = " cannot be built: ";

/// The value at `place`, deferred if making it could fork or run code.
Value lazy_value(Step& step, const SymbolicInput& place, const std::vector<Int>& indices = {});
/// What a deferred value stands for, which is the same object each time; any other value itself.
Value undefer(Step& step, const Value& value);
/// The option of a union that this path takes, else `place`.
const SymbolicInput& chosen_option(Step& step, const SymbolicInput& place,
                                   const std::vector<Int>& indices = {});
/// Makes the notes that go with using a value of that place.
void note_use(Step& step, const SymbolicInput& place);

/// The value at `place`. It forks over the options of a union.
Value symbolic_value(Step& step, const SymbolicInput& place, const std::vector<Int>& indices = {});
/// The same, but it hands over to the constructor of the outermost object.
Value construct_root(Step& step, const SymbolicInput& root);
/// The same for an item of a symbolic container, so that equal indices give one object.
Value symbolic_item(Step& step, const SymbolicInput& place, const std::vector<Int>& indices);

}  // namespace everypath
