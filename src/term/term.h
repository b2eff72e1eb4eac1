#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "support/rc.h"

namespace everypath {

enum class Sort : std::uint8_t { kInt, kBool, kFloat };

/// A formula or a number, in one machine word: a small integer, a Boolean, or a pointer to a node.
/// Terms fold as they are built, so arithmetic on constants gives constants. Every operation is
/// total. Symbolic terms that meet in one operation must come from one `TermStore`.
class Term {
 public:
  /// The integer zero.
  Term() = default;
  Term(const Term& other) : bits_(other.bits_) {
    if (is_node()) node_of(bits_)->retain();
  }
  Term(Term&& other) noexcept : bits_(std::exchange(other.bits_, kIntTag)) {}
  Term& operator=(Term other) noexcept {
    std::swap(bits_, other.bits_);
    return *this;
  }
  ~Term() {
    if (is_node()) node_of(bits_)->release();
  }

  [[nodiscard]] Sort sort() const {
    if (is_node()) return node_sort();
    return (bits_ & kIntTag) != 0 ? Sort::kInt : Sort::kBool;
  }
  [[nodiscard]] bool is_constant() const { return !is_node() || node_is_constant(); }
  /// Depends on the structure alone, so it is the same in every run.
  [[nodiscard]] std::size_t hash() const { return is_node() ? node_hash() : bits_ * kHashFactor; }
  /// Whether two terms are one term. Constants are compared by value, and all NaNs are one.
  friend bool same(const Term& left, const Term& right) {
    if (left.bits_ == right.bits_) return true;
    return left.is_node() && right.is_node() && left.is_same_constant(right);
  }

  /// The word, with its ownership, for a holder that counts references through `node_of`.
  [[nodiscard]] std::uintptr_t into_bits() && { return std::exchange(bits_, kIntTag); }
  /// The word, which this term still owns.
  [[nodiscard]] std::uintptr_t bits() const { return bits_; }
  /// One more owner of a word.
  static Term copy_bits(std::uintptr_t bits) {
    if (const Counted* node = node_of(bits)) node->retain();
    return Term(bits);
  }
  /// What a word points to; null for an immediate.
  static const Counted* node_of(std::uintptr_t bits) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (bits & kTagMask) == 0 ? reinterpret_cast<const Counted*>(bits) : nullptr;
  }

 protected:
  static constexpr std::uintptr_t kTagMask = 0b11;
  static constexpr std::uintptr_t kIntTag = 0b1;
  static constexpr std::uintptr_t kFalseBits = 0b010;
  static constexpr std::uintptr_t kTrueBits = 0b110;

  explicit Term(std::uintptr_t bits) : bits_(bits) {}
  [[nodiscard]] bool is_node() const { return (bits_ & kTagMask) == 0; }

 private:
  static constexpr std::size_t kHashFactor = 0x9E3779B97F4A7C15;

  [[nodiscard]] Sort node_sort() const;
  [[nodiscard]] bool node_is_constant() const;
  [[nodiscard]] std::size_t node_hash() const;
  [[nodiscard]] bool is_same_constant(const Term& other) const;

  std::uintptr_t bits_ = kIntTag;
};

struct TermHash {
  std::size_t operator()(const Term& term) const { return term.hash(); }
};
struct TermSame {
  bool operator()(const Term& left, const Term& right) const { return same(left, right); }
};

/// A condition. It does not convert to `bool`: ask `known`, or a solver.
class Bool : public Term {
 public:
  Bool() : Term(kFalseBits) {}
  template <std::same_as<bool> T>
  Bool(T value) : Term(value ? kTrueBits : kFalseBits) {}  // NOLINT(google-explicit-constructor)
  explicit Bool(Term term) : Term(std::move(term)) {}

  [[nodiscard]] bool is_true() const { return bits() == kTrueBits; }
  [[nodiscard]] bool is_false() const { return bits() == kFalseBits; }
  [[nodiscard]] std::optional<bool> known() const {
    if (is_node()) return std::nullopt;
    return is_true();
  }
};

/// An integer without bounds.
class Int : public Term {
 public:
  Int() = default;
  template <std::integral T>
    requires(!std::same_as<T, bool>)
  Int(T value) : Term(encode(value)) {}  // NOLINT(google-explicit-constructor)
  explicit Int(Term term) : Term(std::move(term)) {}

  /// The value of a constant that fits in 64 bits.
  [[nodiscard]] std::optional<std::int64_t> small() const {
    if (is_immediate()) return immediate();
    return boxed_value();
  }
  /// Whether the word itself holds the value, as it does for every constant of 63 bits.
  [[nodiscard]] bool is_immediate() const { return (bits() & kIntTag) != 0; }
  [[nodiscard]] std::int64_t immediate() const { return static_cast<std::int64_t>(bits()) >> 1; }

  static constexpr std::int64_t kMaxImmediate = INT64_MAX / 2;
  static constexpr std::int64_t kMinImmediate = INT64_MIN / 2;

 private:
  template <std::integral T>
  static std::uintptr_t encode(T value) {
    if constexpr (sizeof(T) == sizeof(std::int64_t) && std::is_signed_v<T>) {
      if (value < kMinImmediate || value > kMaxImmediate) return box_signed(value);
    } else if constexpr (sizeof(T) == sizeof(std::int64_t)) {
      if (value > static_cast<T>(kMaxImmediate)) return box_unsigned(value);
    }
    return (static_cast<std::uintptr_t>(value) << 1) | kIntTag;
  }
  static std::uintptr_t box_signed(std::int64_t value);
  static std::uintptr_t box_unsigned(std::uint64_t value);
  [[nodiscard]] std::optional<std::int64_t> boxed_value() const;
};

/// An IEEE double. Operations round to nearest, ties to even.
class Float : public Term {
 public:
  Float() : Float(0.0) {}
  explicit Float(double value);
  explicit Float(Term term) : Term(std::move(term)) {}

  [[nodiscard]] std::optional<double> known() const;
};

/// What the inline operators do when an operand is not an immediate.
namespace general {
Int add(const Int& left, const Int& right);
Int subtract(const Int& left, const Int& right);
Int multiply(const Int& left, const Int& right);
Int floor_div(const Int& dividend, const Int& divisor);
Int floor_mod(const Int& dividend, const Int& divisor);
Bool equal(const Int& left, const Int& right);
Bool at_most(const Int& left, const Int& right);
Bool negate(const Bool& condition);
Bool both(const Bool& left, const Bool& right);
}  // namespace general

inline Bool operator!(const Bool& condition) {
  if (condition.is_true()) return false;
  if (condition.is_false()) return true;
  return general::negate(condition);
}
/// Both operands are always built: there is no short circuit.
inline Bool operator&&(const Bool& left, const Bool& right) {
  if (left.is_true() || right.is_false()) return right;
  if (right.is_true() || left.is_false()) return left;
  return general::both(left, right);
}
inline Bool operator||(const Bool& left, const Bool& right) { return !(!left && !right); }
inline Bool implies(const Bool& premise, const Bool& conclusion) {
  return !(premise && !conclusion);
}
Bool iff(const Bool& left, const Bool& right);
Bool conjunction(std::span<const Bool> conditions);
Bool disjunction(std::span<const Bool> conditions);

Bool select(const Bool& condition, const Bool& if_true, const Bool& if_false);
Int select(const Bool& condition, const Int& if_true, const Int& if_false);
Float select(const Bool& condition, const Float& if_true, const Float& if_false);

inline Int operator+(const Int& left, const Int& right) {
  if (left.is_immediate() && right.is_immediate()) return left.immediate() + right.immediate();
  return general::add(left, right);
}
inline Int operator-(const Int& left, const Int& right) {
  if (left.is_immediate() && right.is_immediate()) return left.immediate() - right.immediate();
  return general::subtract(left, right);
}
inline Int operator-(const Int& value) { return Int() - value; }
inline Int operator*(const Int& left, const Int& right) {
  std::int64_t product = 0;
  if (left.is_immediate() && right.is_immediate() &&
      !__builtin_mul_overflow(left.immediate(), right.immediate(), &product)) {
    return product;
  }
  return general::multiply(left, right);
}
/// Python's `//`, except that `x // 0` is 0.
inline Int floor_div(const Int& dividend, const Int& divisor) {
  if (dividend.is_immediate() && divisor.is_immediate() && divisor.immediate() > 0) {
    const std::int64_t quotient = dividend.immediate() / divisor.immediate();
    return dividend.immediate() % divisor.immediate() < 0 ? quotient - 1 : quotient;
  }
  return general::floor_div(dividend, divisor);
}
/// Python's `%`, except that `x % 0` is `x`.
inline Int floor_mod(const Int& dividend, const Int& divisor) {
  if (dividend.is_immediate() && divisor.is_immediate() && divisor.immediate() > 0) {
    const std::int64_t rest = dividend.immediate() % divisor.immediate();
    return rest < 0 ? rest + divisor.immediate() : rest;
  }
  return general::floor_mod(dividend, divisor);
}

inline Bool operator==(const Int& left, const Int& right) {
  if (left.is_immediate() && right.is_immediate()) return left.bits() == right.bits();
  return general::equal(left, right);
}
inline Bool operator<=(const Int& left, const Int& right) {
  if (left.is_immediate() && right.is_immediate()) return left.immediate() <= right.immediate();
  return general::at_most(left, right);
}
inline Bool operator!=(const Int& left, const Int& right) { return !(left == right); }
inline Bool operator>=(const Int& left, const Int& right) { return right <= left; }
inline Bool operator<(const Int& left, const Int& right) { return !(right <= left); }
inline Bool operator>(const Int& left, const Int& right) { return !(left <= right); }

Int abs(const Int& value);
Int min(const Int& left, const Int& right);
Int max(const Int& left, const Int& right);
/// The bit operators see an integer as an endless two's complement number.
Int bit_and(const Int& left, const Int& right);
Int bit_or(const Int& left, const Int& right);
Int bit_xor(const Int& left, const Int& right);
/// 1 or 0.
Int to_int(const Bool& condition);

Float operator+(const Float& left, const Float& right);
Float operator-(const Float& left, const Float& right);
Float operator*(const Float& left, const Float& right);
Float operator/(const Float& left, const Float& right);
Float operator-(const Float& value);
Float abs(const Float& value);
Float sqrt(const Float& value);
Bool operator==(const Float& left, const Float& right);
Bool operator<(const Float& left, const Float& right);
Bool operator<=(const Float& left, const Float& right);
inline Bool operator!=(const Float& left, const Float& right) { return !(left == right); }
inline Bool operator>(const Float& left, const Float& right) { return right < left; }
inline Bool operator>=(const Float& left, const Float& right) { return right <= left; }
Bool is_nan(const Float& value);
Bool is_infinite(const Float& value);
/// True for negative numbers and -0.0; false for every NaN.
Bool sign_bit(const Float& value);
/// The nearest double; an infinity where there is none.
Float to_float(const Int& value);

enum class Rounding : std::uint8_t { kFloor, kCeil, kTruncate, kNearestEven };
/// Zero for a NaN or an infinity.
Int round_to_int(const Float& value, Rounding rounding);

}  // namespace everypath
