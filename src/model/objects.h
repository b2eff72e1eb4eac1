#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/memory/heap.h"
#include "model/name.h"
#include "model/value.h"
#include "support/provenance.h"
#include "support/span.h"

namespace everypath {

/// Lowered code that is ready to run. The machine defines it.
struct Routine;

/// Names with values, in the order in which they were first set. A deleted one stays, unbound.
class Attributes {
 public:
  struct Entry {
    Name name;
    Value value;
  };

  /// Null if the name is missing or unbound.
  [[nodiscard]] const Value* find(Name name) const {
    const std::optional<std::size_t> at = position_of(name);
    return at && entries_[*at].value.is_bound() ? &entries_[*at].value : nullptr;
  }
  /// The place of a name among the entries, bound or not.
  [[nodiscard]] std::optional<std::size_t> position_of(Name name) const {
    const Filter bits = filter_for(name);
    if ((filter_[0] & bits[0]) == 0 || (filter_[1] & bits[1]) == 0) return std::nullopt;
    return search(name);
  }
  /// A fingerprint of the names and their order, by which an inline cache knows its object.
  [[nodiscard]] std::uint64_t layout() const { return layout_; }
  void set(Name name, Value value);
  /// The same for a name that has no place yet.
  void add(Name name, Value value);
  /// Gives up the name's place, so that it comes last once it is set again.
  void erase(Name name);
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// For changing values. The names must stay.
  [[nodiscard]] std::span<Entry> entries() { return entries_; }
  void for_each_value(ValueVisitor visit) const;

 private:
  /// A Bloom filter, since most lookups in a class are for hooks that it lacks.
  using Filter = std::array<std::uint64_t, 2>;
  /// An open-addressed table of positions, each plus one. Its size is a power of two.
  struct Index : Counted {
    std::vector<std::uint32_t> slots;
  };

  static constexpr std::uint64_t kEmptyLayout = 1;

  static Filter filter_for(Name name) {
    return {std::uint64_t{1} << (name.hash() >> 32 & 63), std::uint64_t{1} << (name.hash() & 63)};
  }
  [[nodiscard]] std::optional<std::size_t> search(Name name) const;
  void index_from(std::size_t first);

  std::vector<Entry> entries_;
  Filter filter_{};
  std::uint64_t layout_ = kEmptyLayout;
  Rc<Index> index_;  // null while a scan is quicker
};

/// Why something is not modelled. As a value it stands for a built-in that is not.
struct Opaque final : Immutable {
  explicit Opaque(std::string why) : reason(std::move(why)) {}
  void for_each_value(ValueVisitor /*visit*/) const override {}

  std::string reason;  // reads like "open() is not modelled"
};
Value make_opaque(std::string reason);

struct Cell final : Cloneable<Cell> {
  explicit Cell(Value held) : content(std::move(held)) {}
  void for_each_value(ValueVisitor visit) const override { visit(content); }

  Value content;
};

struct Module final : Cloneable<Module> {
  void for_each_value(ValueVisitor visit) const override;
  /// A name that a model lacks is not modelled.
  [[nodiscard]] bool is_model() const { return provenance == Provenance::kModel; }

  std::string_view name;
  const Routine* top_level = nullptr;  // null for a package that has no `__init__.py`
  Provenance provenance = Provenance::kProject;
  Attributes globals;
  Value mapping;  // if bound, the dict that `exec` was given: the globals are in there
};

struct Function final : Cloneable<Function> {
  void for_each_value(ValueVisitor visit) const override;

  const Routine* routine = nullptr;
  std::string_view name;
  std::string_view qualified_name;
  Value module;
  std::vector<Value> defaults;  // one for each parameter, unbound where it has none; or empty
  std::vector<Value> cells;
  Value annotations;  // as kMakeFunction got them
  Attributes attributes;
  Attributes fields;  // what CPython keeps outside its `__dict__`, once that is set or made
};

/// Something callable with its first argument.
struct Method final : Immutable {
  Method(Value function, Value object) : callee(std::move(function)), self(std::move(object)) {}
  void for_each_value(ValueVisitor visit) const override {
    visit(callee);
    visit(self);
  }

  Value callee;
  Value self;
};
inline Value make_method(Value callee, Value self) {
  return {Kind::kMethod, *new Method(std::move(callee), std::move(self))};
}

/// What a built-in type defines under a name, such as `dict.get` or `int.__add__`. Calling it goes
/// through `call_object`.
struct Member final : Immutable {
  Member(const Type& type, Name called) : owner(&type), name(called) {}
  void for_each_value(ValueVisitor /*visit*/) const override {}

  const Type* owner;
  Name name;
};

/// A code object or a frame. The machine defines them.
class Internal : public Immutable {
 public:
  [[nodiscard]] virtual const Type& type() const = 0;
  /// Whether both stand for one object of CPython. `other` has the same type.
  [[nodiscard]] virtual bool is_same_as(const Internal& other) const = 0;
};

/// An annotation such as `list[int]`. `int | None` has `None` for its origin.
struct Alias final : Immutable {
  Alias(Value generic, std::vector<Value> parts)
      : origin(std::move(generic)), arguments(std::move(parts)) {}
  void for_each_value(ValueVisitor visit) const override;

  Value origin;
  std::vector<Value> arguments;
};

struct Class final : Cloneable<Class> {
  Class() { is_class = true; }
  void for_each_value(ValueVisitor visit) const override;
  /// A name that a model lacks may just not be modelled.
  [[nodiscard]] bool is_model() const { return provenance == Provenance::kModel; }

  std::string name;
  std::string qualified_name;
  Value metaclass;
  Value body;  // the function that ran its body, if any: it has the `inv:`
  std::vector<Value> bases;
  std::vector<Value> ancestors;  // its method resolution order, without itself
  Attributes attributes;

  Provenance provenance = Provenance::kProject;  // of its body
  bool is_open = true;      // its instances take any attribute, not only the slots
  std::vector<Name> slots;  // with those of its ancestors
};

/// Where an exception was first raised.
struct RaiseSite {
  const Routine* routine = nullptr;  // the innermost of the project
  Span span;
  bool deliberate = false;  // by a `raise` statement of the project
};

/// An object of a class, or an exception.
struct Instance final : Cloneable<Instance> {
  explicit Instance(Value of_type) : type(std::move(of_type)) {}
  void for_each_value(ValueVisitor visit) const override;

  Value type;
  Value payload;  // where it derives from a built-in type other than `object`, that part of it
  Attributes attributes;
  std::optional<RaiseSite> raised;
};

/// Where a generator stands. The machine defines it.
class Suspension : public Immutable {};

/// A generator, a coroutine or an asynchronous generator.
struct Generator final : Cloneable<Generator> {
  enum class Phase : std::uint8_t { kFresh, kSuspended, kRunning, kFinished };
  void for_each_value(ValueVisitor visit) const override;

  Phase phase = Phase::kFresh;
  bool is_stand_in = false;  // the prelude's, so in CPython it may be any iterator
  Value function;
  Attributes fields;  // as of a function
  Rc<const Suspension> suspension;
  Value returned;  // set as it finishes, for `StopIteration` and `yield from`
};

}  // namespace everypath
