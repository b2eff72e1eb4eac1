#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/step.h"
#include "model/symbolic/notation.h"
#include "model/value.h"
#include "support/rc.h"

namespace everypath {

class SymbolicInput;
using SymbolicTypeRef = Rc<const SymbolicType>;

/// A set of values that a symbol can range over: what an annotation declares, or all that a
/// loop can leave in a variable.
class SymbolicType final : public Counted {
 public:
  enum class Form : std::uint8_t {
    kConstant,  // just `value`: None, a literal, a member of an enum, unbound
    kBool,
    kInt,  // within `range`
    kFloat,
    kSequence,  // of the `kind` str, bytes, tuple or list; its items are parts[0]
    kTuple,     // one part for each item
    kTable,     // of the `kind` dict, set or frozenset; keys are parts[0], a dict's values parts[1]
    kUnion,     // one of the parts. With none, it is the items of a sequence that is empty
    kRecord,    // a dataclass, named tuple or typed dict `value`, with a part for each of `names`
    kBuilt,     // what calling `value` returns, with a part for each keyword in `names`
    kReference,    // the same values as `target`, which may hold this type again
    kUnbuildable,  // values that cannot be made, and `caveat` says why
    kPointer,      // whatever lies at `place` in another symbolic value, with a part for each index
  };

  /// What speaks for the type.
  enum class Basis : std::uint8_t {
    kDeclared,
    kAnything,   // any value fits, also one that nobody would pass
    kGuessed,    // a `TypeError` or an `AttributeError` may only show that it is wrong
    kUnfounded,  // so may any failure
  };

  static SymbolicTypeRef constant(Value value, std::string literal);
  static SymbolicTypeRef boolean();
  static SymbolicTypeRef integer(Interval range = {});
  static SymbolicTypeRef floating();
  static SymbolicTypeRef str();
  static SymbolicTypeRef bytes();
  static SymbolicTypeRef sequence(Kind kind, SymbolicTypeRef item);
  static SymbolicTypeRef tuple(std::vector<SymbolicTypeRef> items);
  static SymbolicTypeRef table(Kind kind, std::vector<SymbolicTypeRef> key_and_value);
  /// Flattens unions and drops repeats; a single option stands for itself.
  static SymbolicTypeRef one_of(const std::vector<SymbolicTypeRef>& options);
  /// The type of the annotation `float`, which admits the ints that a double holds exactly.
  static SymbolicTypeRef real();
  static SymbolicTypeRef unbuildable(std::string name, std::string why);
  static SymbolicTypeRef pointer(const SymbolicInput& place);

  /// Itself, unless it is a reference.
  [[nodiscard]] const SymbolicType& resolved() const { return target ? target->resolved() : *this; }
  /// The parts of a union that says no more than they do, else itself.
  [[nodiscard]] std::vector<SymbolicTypeRef> options() const;
  /// This sequence or table with other bounds on its length.
  [[nodiscard]] SymbolicTypeRef with_length(Interval length) const;
  /// Whether its values are objects that a call makes, or may be.
  [[nodiscard]] bool is_object() const { return form >= Form::kRecord; }

  /// As an annotation, such as `list[int | None]`. Equal types read the same.
  [[nodiscard]] std::string describe() const;
  /// Unlike that, it differs between any two types that a proof makes.
  [[nodiscard]] std::string signature() const;

  /// Whether some of its values are of that kind.
  [[nodiscard]] bool admits(Kind wanted) const;

  /// Whether it or a part of it, however deep, has that form.
  [[nodiscard]] bool contains(Form wanted) const;
  /// Calls `visit` once on itself and on each part, however deep, through references too.
  void for_each_part(FunctionRef<void(const SymbolicType&)> visit) const;

  Form form = Form::kConstant;
  Kind kind = Kind::kUnbound;  // of its values, unless it is a union
  std::vector<SymbolicTypeRef> parts;
  std::vector<std::string> names;
  std::vector<SymbolicTypeRef>
      fallbacks;   // of a call: the default of each part, where that is plain
  Interval range;  // of an int, or of the length of a sequence or table
  Value value;
  std::string text;   // the source of a constant, or the name of a class
  Notation notation;  // of an object, or of a constant that needs an import
  Value instance_of;  // of an object: its class, if that may have methods that change it
  Value writer;       // if bound, it gives the notation of each concrete value
  Value validator;    // if bound, it is called on a new record
  /// Whoever made the reference keeps it alive, since the two may form a cycle.
  const SymbolicType* target = nullptr;
  const SymbolicInput* place = nullptr;
  bool is_default = false;  // of a constant: it is passed by leaving the argument out

  /// Of a record: the code under analysis neither changes one nor asks for its identity, so a proof
  /// may put an equal one in its place.
  bool is_interchangeable = false;

  Basis basis = Basis::kDeclared;
  std::string assumption;  // which a path makes when it uses such a value
  /// How its values differ from those of its type, and `caveat` says why.
  std::optional<Approximation> approximation;
  std::string caveat;
};

/// The type that covers `value` and others like it, such as all tuples of ints; null if none does.
SymbolicTypeRef type_like(Step& step, const Value& value);

/// The value of a type that is zero or empty.
Value simplest_value(Step& step, const SymbolicType& type);

/// The symbolic type that an evaluated annotation declares, where that takes no Python code to
/// find: built-in types, their aliases and unions. A bare container holds ints. Null for any other.
SymbolicTypeRef type_of_builtin_annotation(Step& step, const Value& annotation);
/// The same for the outermost type alone, with `type_of_part` for its arguments.
SymbolicTypeRef type_of_builtin_annotation(const Value& annotation,
                                           FunctionRef<SymbolicTypeRef(const Value&)> type_of_part);

}  // namespace everypath
