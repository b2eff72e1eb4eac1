#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "machine/quick/operands.h"
#include "support/operators.h"

/// Operators on constants.
namespace everypath::quick {

/// Longer text is left to the general operations, which mind the budget.
inline constexpr std::size_t kLongestText = 4096;

/// The length of a built-in container, if that is a constant.
inline std::optional<std::int64_t> size_of(const Operands& in, const Value& value) {
  if (const auto text = packed_text(value)) return std::ssize(*text);
  if (const auto* items = in.listed_items(value)) return std::ssize(*items);
  const HashTable* table = in.table(value);
  return table && !table->symbolic() ? std::optional(table->size().immediate()) : std::nullopt;
}

inline bool truth(const Operands& in) {
  const Value& value = in.a();
  if (value.is(Kind::kBool)) return in.give(value);
  if (value.is_none()) return in.give(Bool(false));
  if (value.is_small_int()) return in.give(Bool(value.small_int() != 0));
  const std::optional<std::int64_t> size = size_of(in, value);
  return size && in.give(Bool(*size != 0));
}

inline bool negation(const Operands& in) {
  const bool holds = is_true(in.a());
  return (holds || is_false(in.a())) && in.give(Bool(!holds));
}

inline bool arithmetic(const Operands& in, BinaryOp op, std::int64_t left, std::int64_t right) {
  std::int64_t product = 0;
  // clang-format off
  switch (op) {
    case BinaryOp::kAdd: return in.give(Int(left + right));
    case BinaryOp::kSubtract: return in.give(Int(left - right));
    case BinaryOp::kMultiply:
      return !__builtin_mul_overflow(left, right, &product) && in.give(Int(product));
    case BinaryOp::kFloorDivide: return left >= 0 && right > 0 && in.give(Int(left / right));
    case BinaryOp::kModulo: return left >= 0 && right > 0 && in.give(Int(left % right));
    case BinaryOp::kBitAnd: return in.give(Int(left & right));
    case BinaryOp::kBitOr: return in.give(Int(left | right));
    case BinaryOp::kBitXor: return in.give(Int(left ^ right));
    default: return false;
  }
  // clang-format on
}

/// `text += more` where nothing else holds the text. To copy it would make a loop quadratic.
inline bool append_in_place(const Operands& in, std::u32string_view more) {
  const auto& shared = in.a().as<SequenceNode>();
  if (shared.is_shared() || !in.replaces_a()) return false;
  auto& node = const_cast<SequenceNode&>(shared);  // NOLINT(*-const-cast): by its sole owner
  auto& [letters, unpacked] = std::get<SequenceNode::Packed>(node.form);
  const std::size_t size = letters.size() + more.size();
  if (size > letters.capacity() && !in.step().budget().has_room_for(2 * size * sizeof(char32_t)))
    return false;
  letters += more;
  unpacked = {};
  node.size = size;
  return true;
}

[[gnu::noinline]] inline bool binary_on_others(Operands in, BinaryOp op) {
  const Value& left = in.a();
  const Value& right = in.b();
  if (left.kind() != right.kind()) return false;
  if (const auto first = left.known_bool(), second = right.known_bool(); first && second) {
    if (op == BinaryOp::kBitAnd) return in.give(Bool(*first && *second));
    return op == BinaryOp::kBitOr && in.give(Bool(*first || *second));
  }
  const auto head = packed_text(left);
  const auto tail = packed_text(right);
  if (op != BinaryOp::kAdd || !head || !tail || tail->size() > kLongestText) return false;
  if (!tail->empty() && append_in_place(in, *tail)) return true;
  if (head->size() + tail->size() > kLongestText) return false;
  std::u32string letters;
  letters.reserve(head->size() + tail->size());
  return in.give(make_text(left.kind(), std::move(letters.append(*head).append(*tail))));
}

inline bool binary(const Operands& in) {
  const auto op = static_cast<BinaryOp>(in.instruction().variant);
  const Value& left = in.a();
  const Value& right = in.b();
  return left.is_small_int() && right.is_small_int()
             ? arithmetic(in, op, left.small_int(), right.small_int())
             : binary_on_others(in, op);
}

template <typename T>
bool compared(CompareOp op, const T& left, const T& right) {
  // clang-format off
  switch (op) {
    case CompareOp::kEqual: return left == right;
    case CompareOp::kNotEqual: return left != right;
    case CompareOp::kLess: return left < right;
    case CompareOp::kLessEqual: return left <= right;
    case CompareOp::kGreater: return left > right;
    default: return left >= right;
  }
  // clang-format on
}

inline bool compare_texts(const Operands& in, CompareOp op) {
  const auto first = packed_text(in.a());
  const auto second = packed_text(in.b());
  return first && second && in.a().kind() == in.b().kind() &&
         in.give(Bool(compared(op, *first, *second)));
}

inline bool comparison(const Operands& in) {
  const auto op = static_cast<CompareOp>(in.instruction().variant);
  const Value& left = in.a();
  const Value& right = in.b();
  if (left.is_small_int() && right.is_small_int())
    return in.give(Bool(compared(op, left.small_int(), right.small_int())));
  return compare_texts(in, op);
}

inline bool identity(const Operands& in) {
  const Value& left = in.a();
  const Value& right = in.b();
  if (!in.is_known(left) || !in.is_known(right)) return false;
  if (left.kind() != right.kind()) return in.give(Bool(false));
  const bool is_by_reference = left.kind() < Kind::kBool || left.kind() >= Kind::kNative;
  // Two instances may stand for one object.
  return is_by_reference && (same(left, right) || !left.is(Kind::kInstance)) &&
         in.give(Bool(same(left, right)));
}

}  // namespace everypath::quick
