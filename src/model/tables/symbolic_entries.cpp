#include "model/tables/symbolic_entries.h"

#include <algorithm>
#include <utility>

#include "model/abstraction/summaries.h"
#include "model/operations.h"
#include "model/sequences/searches.h"
#include "model/sequences/sequence.h"
#include "term/inspect.h"

namespace everypath {
namespace {

/// Up to this size a lookup compares with each key, and needs no quantifier.
constexpr std::int64_t kMostComparedKeys = 8;
/// The number of a variable that no quantifier binds.
constexpr unsigned kIndexOfAKey = 2'000;

/// Whether a value of this type is read and compared without a fork.
bool is_flat_type(const SymbolicType& type) {
  switch (type.form) {
    case SymbolicType::Form::kBool:
    case SymbolicType::Form::kInt:
    case SymbolicType::Form::kFloat:
      return true;
    case SymbolicType::Form::kSequence:
    case SymbolicType::Form::kTuple:
      return std::ranges::all_of(type.parts, [](const auto& part) { return is_flat_type(*part); });
    default:
      return false;
  }
}

/// The index at which `key` seems to have been read from a symbolic container.
std::optional<Int> apparent_index(const Value& key) {
  if (key.is(Kind::kInt)) {
    const Int number = key.as_int();
    if (op_of(number) != Op::kApply || operands_of(number).empty()) return std::nullopt;
    return Int(operands_of(number).back());
  }
  if (!key.is(Kind::kStr) && !key.is(Kind::kBytes) && !key.is(Kind::kTuple)) return std::nullopt;
  const SequenceNode::Form& form = key.as<SequenceNode>().form;
  if (const auto* input = std::get_if<SequenceNode::Input>(&form)) {
    return input->indices.empty() ? std::nullopt : std::optional(input->indices.back());
  }
  const auto* listed = std::get_if<SequenceNode::Listed>(&form);
  return listed && !listed->empty() ? apparent_index(listed->front()) : std::nullopt;
}

/// Whether comparing with a value of this type is sure to run no Python code.
bool holds_no_object(const SymbolicType& type) {
  return type.kind < Kind::kList && !type.is_object() &&
         std::ranges::all_of(type.parts, [](const auto& part) { return holds_no_object(*part); });
}

/// The length of a text and its letter at any index, unless they depend on a quantifier.
std::optional<std::vector<Term>> terms_of_text(Step& step, const Value& key) {
  if (!key.is(Kind::kStr)) return std::nullopt;
  const Sequence letters(key.as<SequenceNode>());
  const Int index = step.terms().bound_variable(kIndexOfAKey);
  const std::optional<Value> letter = letters.merged_at(step, index);
  if (!letter) return std::nullopt;
  std::vector<Term> terms{letters.size(), letter->as_int()};
  bool is_closed = true;
  visit_subterms(terms, [&](const Term& part) {
    is_closed = is_closed && (op_of(part) != Op::kVariable || same(part, index));
    return is_closed;
  });
  return is_closed ? std::optional(std::move(terms)) : std::nullopt;
}

}  // namespace

SymbolicEntries::SymbolicEntries(const SymbolicInput& place, std::vector<Int> indices)
    : place_(&place), indices_(std::move(indices)) {}

Bool SymbolicEntries::is_removed(const Int& position) const {
  Bool is_among = false;
  for (const Int& removed : removed_) is_among = is_among || position == removed;
  return is_among;
}

bool SymbolicEntries::starts_as(const SymbolicEntries& other) const {
  return place_ == other.place_ && std::ranges::equal(indices_, other.indices_, TermSame());
}

std::vector<Int> SymbolicEntries::touched() const {
  std::vector<Int> positions = removed_;
  for (const Overwrite& overwrite : overwrites_) positions.push_back(overwrite.position);
  return positions;
}

Value SymbolicEntries::key_at(Step& step, const Int& position) const {
  return symbolic_item(step, place_->part(0), indices_with(position));
}

Value SymbolicEntries::value_at(Step& step, const Int& position) const {
  if (place_->type().parts.size() == 1) return {};
  const auto latest = std::ranges::find_if(
      overwrites_, [&](const Overwrite& overwrite) { return same(overwrite.position, position); });
  const bool is_original = latest == overwrites_.end();
  Value value =
      is_original ? symbolic_item(step, place_->part(1), indices_with(position)) : latest->value;
  for (auto later = is_original ? overwrites_.begin() : latest + 1; later != overwrites_.end();
       ++later) {
    const Bool applies = later->position == position;
    if (std::optional<Value> merged = select_value(applies, later->value, value)) {
      value = std::move(*merged);
    } else if (step.decide(applies)) {
      value = later->value;
    }
  }
  return value;
}

void SymbolicEntries::define_distinct(Step& step, std::int64_t position) const {
  const Value key = key_at(step, position);
  for (std::int64_t earlier = 0; earlier < position; ++earlier) {
    if (const std::optional<Bool> alike = equal(step, key_at(step, earlier), key)) {
      // A constant here comes from forks over the options of the keys, and rules this path out.
      if (alike->is_true()) step.assume(position >= extent());
      step.define(implies(position < extent(), !*alike));
    } else {
      step.approximate(Approximation::kOver, "the keys of an input are not known to differ");
    }
  }
}

std::optional<Int> SymbolicEntries::position_of(Step& step, const Value& key) const {
  if (const SymbolicType& keys = place_->part(0).type(); !is_flat_type(keys)) {
    if (holds_no_object(keys) && is_summarised(step, extent())) {
      step.approximate(Approximation::kOver, "where a key lies in a table is left open");
      Int position = step.fresh_value(SymbolicType::integer({.lower = -1}), kKeyPosition).as_int();
      step.define(position < extent());
      return position;
    }
    return position_among(step, key, step.enumerate(extent()).immediate());
  }
  if (const std::optional<Int> index = apparent_index(key)) {
    const bool is_own = equal(step, key_at(step, *index), key).value_or(false).is_true();
    if (is_own && step.entails(0 <= *index && *index < extent())) return index;
  }
  const Interval sizes = step.bounds(extent());
  if (sizes.is_at_most(kMostComparedKeys)) return position_among(step, key, *sizes.upper);
  return position_by_axiom(step, key);
}

void SymbolicEntries::overwrite(const Int& position, Value value) {
  std::erase_if(overwrites_, [&](const Overwrite& old) { return same(old.position, position); });
  overwrites_.push_back({position, std::move(value)});
}

void SymbolicEntries::for_each_value(ValueVisitor visit) const {
  for (const Overwrite& overwrite : overwrites_) visit(overwrite.value);
}

std::vector<Int> SymbolicEntries::indices_with(const Int& last) const {
  std::vector<Int> indices = indices_;
  indices.push_back(last);
  return indices;
}

std::optional<Int> SymbolicEntries::position_among(Step& step, const Value& key,
                                                   std::int64_t count) const {
  for (std::int64_t at = 0; at < count; ++at) define_distinct(step, at);
  const Int present = step.settle(extent());
  Int position = -1;
  for (std::int64_t at = count - 1; at >= 0; --at) {
    const std::optional<Bool> alike = equal_items(step, key_at(step, at), key);
    if (!alike) return std::nullopt;
    position = select(at < present && *alike, Int(at), position);
  }
  return position;
}

std::optional<Int> SymbolicEntries::position_by_axiom(Step& step, const Value& key) const {
  // For ints the position is a function of the key, so that two lookups agree at sight.
  const bool is_function = key.is_integral() && place_->part(0).type().kind == Kind::kInt;
  const auto text = step.detail() == Detail::kExact ? std::nullopt : terms_of_text(step, key);
  Int position =
      is_function ? place_->key_position(indices_with(key.as_int()))
      : text      ? place_->key_position(indices_, *text)
                  : step.fresh_value(SymbolicType::integer({.lower = -1}), kKeyPosition).as_int();
  const std::optional<Bool> is_there = equal_items(step, key_at(step, position), key);
  if (!is_there) return std::nullopt;
  if (is_there->is_false()) return Int(-1);
  const std::optional<Bool> is_nowhere_else =
      step.for_all(0, extent(), [&](const Int& at) -> std::optional<Bool> {
        const std::optional<Bool> alike = equal(step, key_at(step, at), key);
        return alike ? std::optional(implies(*alike, at == position)) : std::nullopt;
      });
  if (!is_nowhere_else) return std::nullopt;
  step.define(position < extent() && implies(position >= 0, *is_there));
  step.define(*is_nowhere_else);
  return position;
}

}  // namespace everypath
