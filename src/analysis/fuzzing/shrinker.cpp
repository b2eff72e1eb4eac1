#include "analysis/fuzzing/shrinker.h"

#include <cmath>
#include <utility>
#include <vector>

#include "analysis/fuzzing/mutator.h"
#include "model/sequences/sequence.h"
#include "term/inspect.h"

namespace everypath::fuzzing {
namespace {

constexpr int kMostRunsOfAShrink = 600;

std::size_t complexity_of(const Witness& witness) {
  if (witness.type->is_default) return 0;
  const std::string literal = literal_of(witness);
  std::size_t complexity = 4 * literal.size();
  for (const char letter : literal)
    complexity += letter == 'a' || letter == '0' ? 0 : letter == '1' || letter == 'b' ? 1 : 2;
  return complexity;
}

/// Each way to leave out a run of `stride` items or more, the longest first.
template <typename Items>
std::vector<Items> with_gaps(const Items& items, std::size_t stride) {
  std::vector<Items> shorter;
  const std::size_t count = items.size() / stride;
  for (std::size_t gap = count; gap > 0; gap = gap > 4 ? gap / 2 : gap - 1) {
    for (std::size_t start = 0; start + gap <= count; start += gap > 4 ? gap : 1) {
      Items& rest = shorter.emplace_back(items);
      const auto first = rest.begin() + static_cast<std::ptrdiff_t>(start * stride);
      rest.erase(first, first + static_cast<std::ptrdiff_t>(gap * stride));
    }
  }
  return shorter;
}

std::vector<std::u32string> simpler_texts(const std::u32string& text) {
  std::vector<std::u32string> texts = with_gaps(text, 1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    for (const char32_t plain : std::u32string_view(U"a01")) texts.emplace_back(text)[at] = plain;
  }
  return texts;
}

std::vector<Value> simpler_numbers(const Witness& witness) {
  if (witness.type->form == SymbolicType::Form::kFloat) {
    const double number = *witness.constant.as_double();
    return {Value::of_double(1), Value::of_double(-1), Value::of_double(std::trunc(number)),
            Value::of_double(number / 10)};
  }
  const Int number = witness.constant.as_int();
  const Interval& range = witness.type->range;
  std::vector<Value> numbers;
  for (const Int& simpler :
       {Int(1), Int(-1), Int(2), floor_div(number, 10), floor_div(number, 2), -number}) {
    if (lies_in(simpler, range).is_true()) numbers.emplace_back(simpler);
  }
  return numbers;
}

/// The boldest come first.
std::vector<Witness> simpler_than(const Node& node) {
  const Witness& witness = *node.witness;
  const SymbolicType& type = *witness.type;
  std::vector<Witness> simpler;
  for (const SymbolicTypeRef& option : node.declared->resolved().options()) {
    if (option->is_default) simpler.push_back(simplest_witness(*option));
  }
  if (Witness simplest = simplest_witness(*node.declared);
      simplest.type->form != SymbolicType::Form::kUnbuildable)
    simpler.push_back(std::move(simplest));
  if (is_text(witness)) {
    for (const std::u32string& text : simpler_texts(*constant_text(witness.constant)))
      set_text(simpler.emplace_back(witness), text);
  } else if (type.form == SymbolicType::Form::kSequence ||
             type.form == SymbolicType::Form::kTable) {
    for (std::vector<Witness>& parts : with_gaps(witness.parts, type.parts.size()))
      simpler.emplace_back(Witness{witness.type, {}, std::move(parts), witness.basis});
  } else if (type.form == SymbolicType::Form::kInt || type.form == SymbolicType::Form::kFloat) {
    for (Value& number : simpler_numbers(witness))
      simpler.emplace_back(witness).constant = std::move(number);
  }
  const std::size_t limit = complexity_of(witness);
  std::erase_if(simpler, [&](const Witness& other) { return complexity_of(other) >= limit; });
  return simpler;
}

}  // namespace

Trial shrink(const Subject& subject, Trial trial, FunctionRef<bool(Trial&)> still_fails) {
  int runs_left = kMostRunsOfAShrink;
  const auto simplify = [&](std::size_t at) {
    for (Witness& simpler : simpler_than(nodes_of(subject, trial)[at])) {
      Trial candidate = trial;
      *nodes_of(subject, candidate)[at].witness = std::move(simpler);
      if (runs_left-- <= 0) break;
      if (repeats_a_key(candidate) || !still_fails(candidate)) continue;
      trial = std::move(candidate);
      return true;
    }
    return false;
  };
  for (bool has_shrunk = true; has_shrunk;) {
    has_shrunk = false;
    for (std::size_t at = 0; runs_left > 0 && at < nodes_of(subject, trial).size();) {
      const bool is_simpler = simplify(at);
      has_shrunk = has_shrunk || is_simpler;
      at += is_simpler ? 0 : 1;
    }
  }
  return trial;
}

}  // namespace everypath::fuzzing
