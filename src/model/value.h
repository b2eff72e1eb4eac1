#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "support/function_ref.h"
#include "support/rc.h"
#include "term/term.h"

namespace everypath {

/// What a value is. It is concrete on every path, however symbolic the value's content.
enum class Kind : std::uint8_t {
  // Marks that a program never gets hold of.
  kUnbound,   // an empty variable, an argument left out, the end of an iteration
  kDeferred,  // a part of an input that comes into being when it is read: `Deferred`
  kOpaque,    // bound by something that is not modelled: `Opaque`
  kPending,   // the operation has handed over to a Python function
  kDeclined,  // a native leaves this call to its namesake in the prelude

  kNone,
  kEllipsis,
  kNotImplemented,
  kBool,
  kInt,
  kFloat,

  // Immutable, so shared by pointer.
  kStr,       // `Sequence` of code points
  kBytes,     // `Sequence` of bytes
  kTuple,     // `Sequence`
  kRange,     // `Range`
  kSlice,     // `Slice`
  kMethod,    // `Method`
  kMember,    // `Member`
  kInternal,  // `Internal`
  kAlias,     // `Alias`
  kCapsule,   // `Capsule`

  // Static.
  kNative,  // `Native`
  kType,    // `Type`

  // On the heap of a state.
  kList,
  kDict,
  kDictView,
  kSet,
  kFrozenSet,
  kCursor,     // an iterator written in C++
  kGenerator,  // `Generator`, as are the next two
  kCoroutine,
  kAsyncGenerator,
  kCell,
  kFunction,
  kClass,
  kInstance,
  kModule,
};

/// The place of an object on a heap.
using Ref = std::uint32_t;

class Type;
struct Native;
class Value;

using Values = std::span<const Value>;
using ValueVisitor = FunctionRef<void(const Value&)>;

/// Base of the immutable things that a value can point to.
class Immutable : public Counted {
 public:
  /// Calls `visit` on each value that this one holds directly.
  virtual void for_each_value(ValueVisitor visit) const = 0;
};

/// A Python value in two words.
class Value {
 public:
  Value() = default;
  Value(Int number) : Value(Kind::kInt, std::move(number)) {}  // NOLINT(*-explicit-constructor)
  Value(Bool truth) : Value(Kind::kBool, std::move(truth)) {}  // NOLINT(*-explicit-constructor)
  Value(Float number);                                         // NOLINT(*-explicit-constructor)
  explicit Value(const Type& type) : kind_(Kind::kType), bits_(bits_of(&type)) {}
  explicit Value(const Native& native) : kind_(Kind::kNative), bits_(bits_of(&native)) {}
  Value(Kind kind, const Immutable& target)
      : kind_(kind), counted_(true), bits_(bits_of(static_cast<const Counted*>(&target))) {
    target.retain();
  }
  Value(Kind kind, Ref ref) : kind_(kind), bits_(ref) {}

  static Value none() { return {Kind::kNone, Ref{0}}; }
  static Value ellipsis() { return {Kind::kEllipsis, Ref{0}}; }
  static Value not_implemented() { return {Kind::kNotImplemented, Ref{0}}; }
  static Value pending() { return {Kind::kPending, Ref{0}}; }
  static Value declined() { return {Kind::kDeclined, Ref{0}}; }
  /// A concrete float, without making a term.
  static Value of_double(double number) {
    Value value(Kind::kFloat, Ref{0});
    value.bits_ = std::bit_cast<std::uintptr_t>(number);
    return value;
  }

  Value(const Value& other) : kind_(other.kind_), counted_(other.counted_), bits_(other.bits_) {
    if (counted_) target()->retain();
  }
  Value(Value&& other) noexcept
      : kind_(std::exchange(other.kind_, Kind::kUnbound)),
        counted_(std::exchange(other.counted_, false)),
        bits_(other.bits_) {}
  Value& operator=(Value other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(counted_, other.counted_);
    std::swap(bits_, other.bits_);
    return *this;
  }
  ~Value() {
    if (counted_) target()->release();
  }

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is(Kind kind) const { return kind_ == kind; }
  [[nodiscard]] bool is_bound() const { return kind_ != Kind::kUnbound; }
  [[nodiscard]] bool is_none() const { return kind_ == Kind::kNone; }
  /// Whether it is an int or a bool.
  [[nodiscard]] bool is_integral() const { return kind_ == Kind::kInt || kind_ == Kind::kBool; }
  /// Whether it is one of the marks that a program never gets hold of.
  [[nodiscard]] bool is_mark() const { return kind_ < Kind::kNone; }
  [[nodiscard]] bool is_on_heap() const { return kind_ >= Kind::kList; }

  [[nodiscard]] Bool as_bool() const { return Bool(Term::copy_bits(bits_)); }
  /// Of an int or a bool.
  [[nodiscard]] Int as_int() const {
    return kind_ == Kind::kInt ? Int(Term::copy_bits(bits_)) : to_int(as_bool());
  }
  /// Whether it is a constant int of 63 bits.
  [[nodiscard]] bool is_small_int() const { return kind_ == Kind::kInt && !counted_; }
  [[nodiscard]] std::int64_t small_int() const { return static_cast<std::int64_t>(bits_) >> 1; }
  /// Its truth, if it is a constant bool.
  [[nodiscard]] std::optional<bool> known_bool() const {
    if (kind_ != Kind::kBool || counted_) return std::nullopt;
    return bits_ == Bool(true).bits();
  }
  [[nodiscard]] Float as_float() const;
  /// Of a float: its value, if it is concrete.
  [[nodiscard]] std::optional<double> as_double() const {
    return counted_ ? std::nullopt : std::optional(std::bit_cast<double>(bits_));
  }
  [[nodiscard]] const Type& as_type() const { return *std::bit_cast<const Type*>(bits_); }
  [[nodiscard]] const Native& as_native() const { return *std::bit_cast<const Native*>(bits_); }
  /// What a value of an immutable kind points to.
  template <typename T>
  [[nodiscard]] const T& as() const {
    return static_cast<const T&>(*target());
  }
  [[nodiscard]] Ref ref() const { return static_cast<Ref>(bits_); }

  /// Whether both are the very same constant, term or object. Equal values may differ in this.
  friend bool same(const Value& left, const Value& right) {
    return left.kind_ == right.kind_ && left.bits_ == right.bits_;
  }

 private:
  Value(Kind kind, Term term) : kind_(kind), bits_(std::move(term).into_bits()) {
    counted_ = Term::node_of(bits_) != nullptr;
  }
  static std::uintptr_t bits_of(const void* pointer) {
    return std::bit_cast<std::uintptr_t>(pointer);
  }
  [[nodiscard]] const Counted* target() const { return std::bit_cast<const Counted*>(bits_); }

  Kind kind_ = Kind::kUnbound;
  bool counted_ = false;
  std::uintptr_t bits_ = 0;
};

}  // namespace everypath
