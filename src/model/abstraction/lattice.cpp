#include "model/abstraction/lattice.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "model/sequences/sequence.h"
#include "model/text/unicode.h"
#include "support/ranges.h"
#include "term/inspect.h"

namespace everypath {
namespace {

using Form = SymbolicType::Form;

/// The bounds that the values of some type have: bytes, code points, and ints that are doubles.
constexpr std::array<std::int64_t, 5> kNaturalBounds{-(std::int64_t{1} << 53), -1, UINT8_MAX,
                                                     kLastCodePoint, std::int64_t{1} << 53};

bool has_range(const Interval& outer, const Interval& inner) { return hull(outer, inner) == outer; }

/// Whether a path that uses such a value makes a note, which a wider type would lose.
bool makes_notes(const SymbolicType& type) {
  return type.approximation || !type.assumption.empty();
}

std::vector<SymbolicTypeRef> alternatives_of(const SymbolicTypeRef& type) {
  return type->form == Form::kUnion && !makes_notes(*type) ? type->parts : std::vector{type};
}

bool is_same_constant(const Value& left, const Value& right) {
  const std::optional<std::u32string_view> text = packed_text(left);
  return same(left, right) || (text && left.kind() == right.kind() && text == packed_text(right));
}

bool admits_length(const SymbolicType& container, const Interval& length, const Value& term) {
  return has_range(container.range, length) &&
         (!container.value.is_bound() || same(container.value, term));
}

bool admits_length(const SymbolicType& container, std::size_t length) {
  const auto count = static_cast<std::int64_t>(length);
  return admits_length(container, {count, count}, {});
}

bool has_constant(const SymbolicType& type, const Value& constant) {
  if (type.form == Form::kConstant) return is_same_constant(type.value, constant);
  if (type.kind != constant.kind()) return false;
  if (type.form == Form::kInt) return has_range(type.range, range_of(constant.as_int()));
  const std::optional<std::u32string_view> text = packed_text(constant);
  if (text) return type.form == Form::kSequence && admits_length(type, text->size());
  return type.form == Form::kBool || type.form == Form::kFloat;
}

/// Whether nothing but its fields tells its values from other instances of its class.
bool is_bare_record(const SymbolicType& type) {
  return type.form == Form::kRecord && !type.instance_of.is_bound() && !type.validator.is_bound();
}

/// Whether they are of one class, and made from the same number of parts in the same way.
bool are_built_alike(const SymbolicType& first, const SymbolicType& second) {
  return first.form == second.form && first.kind == second.kind &&
         first.parts.size() == second.parts.size() &&
         (!first.is_object() || (same(first.value, second.value) && first.names == second.names &&
                                 same(first.validator, second.validator)));
}

/// `inner` is no union, unless one with notes.
bool includes_option(const SymbolicTypeRef& outer, const SymbolicTypeRef& inner) {
  if (&outer->resolved() == &inner->resolved()) return true;
  if (makes_notes(*inner)) {
    const bool has_same_notes =
        outer->assumption == inner->assumption && outer->approximation == inner->approximation;
    if (has_same_notes && outer->signature() == inner->signature()) return true;
    if (outer->form != Form::kUnion) return false;
  }
  if (outer->form == Form::kUnion) {
    return std::ranges::any_of(
        outer->parts, [&](const SymbolicTypeRef& part) { return includes_option(part, inner); });
  }
  if (inner->form == Form::kConstant) return has_constant(*outer, inner->value);
  if (outer->form == Form::kSequence && outer->kind == Kind::kTuple &&
      inner->form == Form::kTuple) {
    const auto is_an_item = [&](const SymbolicTypeRef& part) {
      return includes(outer->parts[0], part);
    };
    return admits_length(*outer, inner->parts.size()) &&
           std::ranges::all_of(inner->parts, is_an_item);
  }
  if (!are_built_alike(*outer, *inner)) return false;
  switch (outer->form) {
    case Form::kInt:
      return has_range(outer->range, inner->range);
    case Form::kPointer:
      return outer->place == inner->place;
    case Form::kReference:
    case Form::kUnbuildable:
      return false;
    case Form::kSequence:
    case Form::kTable:
      if (!admits_length(*outer, inner->range, inner->value)) return false;
      [[fallthrough]];
    default:
      return std::ranges::equal(outer->parts, inner->parts, includes);
  }
}

class Joiner {
 public:
  explicit Joiner(bool widens) : widens_(widens) {}

  [[nodiscard]] SymbolicTypeRef join(const SymbolicTypeRef& first,
                                     const SymbolicTypeRef& second) const {
    if (!first || !second) return {};
    std::vector<SymbolicTypeRef> options = alternatives_of(first);
    for (const SymbolicTypeRef& added : alternatives_of(second)) add(options, added);
    if (options.size() == 1) return options[0];
    auto all = make_rc<SymbolicType>(*no_value());
    all->parts = std::move(options);
    return all;
  }

 private:
  void add(std::vector<SymbolicTypeRef>& options, const SymbolicTypeRef& added) const {
    const auto covers_it = [&](const SymbolicTypeRef& option) {
      return includes_option(option, added);
    };
    if (std::ranges::any_of(options, covers_it)) return;
    std::erase_if(options, [&](const SymbolicTypeRef& option) {
      return option->form == Form::kConstant && includes_option(added, option);
    });
    for (SymbolicTypeRef& option : options) {
      if (SymbolicTypeRef both = blend(*option, *added)) {
        option = std::move(both);
        return;
      }
    }
    options.push_back(added);
  }

  [[nodiscard]] Interval join(const Interval& first, const Interval& second) const {
    Interval both = hull(first, second);
    if (!widens_) return both;
    const auto is_natural = [](std::optional<std::int64_t> bound) {
      return contains(kNaturalBounds, bound);
    };
    if (both.upper != first.upper && !is_natural(both.upper)) both.upper.reset();
    if (both.lower == first.lower || is_natural(both.lower)) return both;
    both.lower =
        both.is_at_least(0) ? std::optional(std::min<std::int64_t>(*both.lower, 1)) : std::nullopt;
    return both;
  }

  [[nodiscard]] SymbolicTypeRef any_item_of(const SymbolicType& tuple) const {
    SymbolicTypeRef item = no_value();
    for (const SymbolicTypeRef& part : tuple.parts) item = join(item, part);
    return item;
  }

  /// One type, and no union, for two of a kind; or null.
  [[nodiscard]] SymbolicTypeRef blend(const SymbolicType& first, const SymbolicType& second) const {
    if (first.kind != second.kind || makes_notes(first) || makes_notes(second)) return {};
    if (first.form == Form::kPointer || second.form == Form::kPointer) return {};
    if (first.kind == Kind::kBool) return SymbolicType::boolean();
    if (first.form == Form::kConstant || second.form == Form::kConstant) return {};
    if (first.form == Form::kInt) return SymbolicType::integer(join(first.range, second.range));
    if (!are_built_alike(first, second)) {
      if (first.kind != Kind::kTuple || first.is_object() || second.is_object()) return {};
      return SymbolicType::sequence(Kind::kTuple, join(any_item_of(first), any_item_of(second)));
    }
    if (first.is_object() && (!is_bare_record(first) || !is_bare_record(second))) return {};
    auto blended = make_rc<SymbolicType>(first);
    for (std::size_t at = 0; at < first.parts.size(); ++at)
      blended->parts[at] = join(first.parts[at], second.parts[at]);
    if (first.form != Form::kSequence && first.form != Form::kTable) return blended;
    if (!same(first.value, second.value)) blended->value = {};
    return blended->with_length(join(first.range, second.range));
  }

  bool widens_;
};

}  // namespace

SymbolicTypeRef no_value() { return SymbolicType::one_of({}); }

SymbolicTypeRef join(const SymbolicTypeRef& first, const SymbolicTypeRef& second) {
  return Joiner(/*widens=*/false).join(first, second);
}

SymbolicTypeRef widen(const SymbolicTypeRef& earlier, const SymbolicTypeRef& added) {
  return Joiner(/*widens=*/true).join(earlier, added);
}

bool includes(const SymbolicTypeRef& outer, const SymbolicTypeRef& inner) {
  if (!outer || !inner) return false;
  return std::ranges::all_of(alternatives_of(inner), [&](const SymbolicTypeRef& option) {
    return includes_option(outer, option);
  });
}

bool makes_objects(const SymbolicType& type) {
  if (type.form == Form::kConstant || type.form == Form::kPointer) return false;
  return type.kind >= Kind::kList ||
         std::ranges::any_of(type.parts,
                             [](const SymbolicTypeRef& part) { return makes_objects(*part); });
}

}  // namespace everypath
