#include "model/text/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "model/operations.h"
#include "model/sequences/buffers.h"
#include "model/sequences/sequence_operations.h"
#include "model/sequences/views.h"
#include "model/symbolic/symbolic_type.h"
#include "term/store.h"

namespace everypath {
namespace {

constexpr std::size_t kWorthReserving = 1 << 12;

}  // namespace

Text::Text(Step& step, const Value& text)
    : step_(&step),
      value_(payload_of(step, text)),
      letters_(listed_if_pinned(step, Sequence(value_.as<SequenceNode>()))),
      size_(step.settle(letters_.size())) {}

bool Text::is_constant() const {
  if (letters_.packed()) return true;
  const std::vector<Value>* listed = letters_.items();
  return listed != nullptr && std::ranges::all_of(*listed, [](const Value& letter) {
           return letter.as_int().is_constant();
         });
}

Int Text::operator[](const Int& index) const { return letters_.at(*step_, index).as_int(); }

Value Text::part(const Int& from, const Int& to) const {
  return make_sequence(kind(), slice(letters_, step_->settle(from), 1, step_->settle(to - from)));
}

Value Text::mapped(FunctionRef<Int(const Int&)> image) const {
  if (const std::vector<Value>* listed = letters_.items()) {
    std::vector<Value> images;
    images.reserve(listed->size());
    for (const Value& letter : *listed) images.emplace_back(image(letter.as_int()));
    return make_sequence(kind(), Sequence(std::move(images)));
  }
  const Int letter = step_->terms().fresh_variable();
  const SequenceNode::Mapped form{letters_, letter, image(letter)};
  return {kind(), *make_rc<SequenceNode>(form, letters_.size())};
}

Bool Text::all(TextTest letter_test) const {
  return throughout(*step_, 0, size_, [&](const Int& at) { return letter_test((*this)[at]); });
}

Bool Text::any(TextTest letter_test) const {
  return !all([&](const Int& letter) { return !letter_test(letter); });
}

Bool Text::has_at(const Int& start, const Text& piece) const {
  return throughout(*step_, 0, piece.size(),
                    [&](const Int& at) { return (*this)[start + at] == piece[at]; });
}

Bool Text::is(Property property, const Int& letter) const {
  if (!is_bytes()) return has_property(letter, property, python());
  if (property == Property::kSpace) return is_ascii_space(letter);
  return letter <= kLastAscii && has_property(letter, property, python());
}

Value text_of_kind(Step& step, Kind kind, const Value& value) {
  if (kind == Kind::kBytes) return bytes_in(step, value);
  const Value plain = payload_of(step, value);
  return plain.is(kind) ? plain : Value();
}

Text text_like(Step& step, const Text& self, const Value& argument) {
  if (const Value text = text_of_kind(step, self.kind(), argument); text.is_bound()) {
    return {step, text};
  }
  const std::string found = type_name(step, argument);
  if (self.is_bytes()) {
    step.raise(Error::kTypeError, "a bytes-like object is required, not '{}'", found);
  }
  step.raise(Error::kTypeError, "must be str, not {}", found);
}

Value concatenate(Step& step, Kind kind, Values parts) {
  if (std::ranges::all_of(parts, [](const Value& part) { return packed_text(part).has_value(); })) {
    std::size_t size = 0;
    for (const Value& part : parts) size += packed_text(part)->size();
    if (size > kWorthReserving) step.budget().reserve(static_cast<double>(size * sizeof(char32_t)));
    std::u32string letters;
    letters.reserve(size);
    for (const Value& part : parts) letters += *packed_text(part);
    return make_text(kind, std::move(letters));
  }
  Sequence whole;
  std::vector<Value> run;  // letters that are listed, and not yet in `whole`
  for (const Value& part : parts) {
    step.budget().tick();
    const Sequence letters(part.as<SequenceNode>());
    if (const std::vector<Value>* listed = letters.items()) {
      const std::size_t needed = run.size() + listed->size();
      if (needed > run.capacity()) {
        step.budget().reserve(2.0 * static_cast<double>(needed * sizeof(Value)));
      }
      run.insert(run.end(), listed->begin(), listed->end());
    } else {
      whole = join(join(whole, Sequence(std::exchange(run, {}))), letters);
    }
  }
  return make_sequence(kind, join(whole, Sequence(std::move(run))));
}

Bool is_between(const Int& letter, char first, char last) {
  return letter >= first && letter <= last;
}

Bool is_ascii_space(const Int& letter) { return letter == ' ' || is_between(letter, '\t', '\r'); }

Bool throughout(Step& step, const Int& low, const Int& high, TextTest holds) {
  if (!low.is_immediate() || !high.is_immediate()) {
    return step.for_all(low, high, [&](const Int& at) { return std::optional(holds(at)); }).value();
  }
  std::vector<Bool> open;
  for (std::int64_t at = low.immediate(); at < high.immediate(); ++at) {
    step.budget().tick();
    Bool condition = holds(at);
    if (condition.is_false()) return false;
    if (!condition.is_true()) open.push_back(std::move(condition));
  }
  return conjunction(open);
}

Int first_where(Step& step, const Int& low, const Int& high, TextTest holds) {
  Int start = low;
  for (; (start < high).is_true() && start.is_constant() && high.is_constant(); start = start + 1) {
    step.budget().tick();
    const Bool found = holds(start);
    if (found.is_true()) return start;
    if (!found.is_false()) break;
  }
  if (same(start, high)) return high;
  const auto test = [&](const Int& at) { return std::optional(holds(at)); };
  return first_index(step, start, high, test).value();
}

Int last_where(Step& step, const Int& low, const Int& high, TextTest holds) {
  const Int last = high - 1;
  return last - first_where(step, 0, high - low, [&](const Int& at) { return holds(last - at); });
}

std::optional<std::int64_t> short_bound(Step& step, const Int& length) {
  constexpr std::int64_t kLongestShortText = 32;
  const Interval known = step.bounds(length);
  if (known.is_at_most(kLongestShortText)) return known.upper;
  if (step.entails(length <= kLongestShortText)) return kLongestShortText;
  return std::nullopt;
}

Value open_text(Step& step, Kind kind, std::string_view what) {
  step.approximate(Approximation::kOver, fmt::format("{} is left open", what));
  return step.fresh_value(kind == Kind::kStr ? SymbolicType::str() : SymbolicType::bytes(), what);
}

}  // namespace everypath
