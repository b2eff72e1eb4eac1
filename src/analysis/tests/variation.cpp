#include "analysis/tests/variation.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <utility>

#include "analysis/fuzzing/mutator.h"
#include "model/sequences/sequence.h"

namespace everypath {
namespace {

constexpr std::size_t kMostVariedParts = 32;
constexpr std::size_t kMostBoundaries = 12;

bool admits(const SymbolicType& type, std::int64_t number) {
  return number >= type.range.lower.value_or(INT64_MIN) &&
         number <= type.range.upper.value_or(INT64_MAX);
}

std::optional<std::int64_t> small_number(const Witness& witness) {
  if (witness.type->form != SymbolicType::Form::kInt) return std::nullopt;
  return witness.constant.as_int().small();
}

/// What may stand for a trivial part, the best first. `turn` makes it differ from the others.
std::vector<Witness> livelier_than(const Witness& witness, std::size_t turn) {
  constexpr auto kPrimes = std::to_array<std::int64_t>({7, 23, 11, 41, 13, 59, 17, 31, 19, 47});
  constexpr auto kWords = std::to_array<std::u32string_view>(
      {U"maple", U"Harbor", U"violet", U"Summit", U"cedar", U"Meadow", U"pebble", U"Lantern"});
  constexpr std::int64_t kLastYear = 9999;
  const SymbolicType& type = *witness.type;
  const std::int64_t prime = kPrimes[turn % kPrimes.size()];
  const auto few = static_cast<std::int64_t>(2 + (turn % 4));
  std::vector<Witness> found;
  if (const std::optional<std::int64_t> number = small_number(witness)) {
    if (*number < -1 || *number > 1) return found;
    const std::int64_t sign = *number < 0 ? -1 : 1;
    const std::int64_t first = type.range.upper == kLastYear ? 2020 + few
                               : turn % 2 == 0               ? (100 * prime) + 37
                                                             : prime;
    for (const std::int64_t other : {first, prime, few}) {
      if (admits(type, sign * other)) found.emplace_back(witness).constant = Int(sign * other);
    }
  } else if (type.form == SymbolicType::Form::kFloat && witness.constant.as_double() == 0.0) {
    for (const double other : {static_cast<double>(prime) + 0.25, 0.375})
      found.emplace_back(witness).constant = Value::of_double(other);
  } else if (fuzzing::is_text(witness) && constant_text(witness.constant)->size() <= 1) {
    const std::u32string text = *constant_text(witness.constant);
    const bool is_digit = !text.empty() && text[0] >= U'0' && text[0] <= U'9';
    const std::u32string word(is_digit ? U"42" : kWords[turn % kWords.size()]);
    if (text.empty() || is_digit || text == U"a")
      fuzzing::set_text(found.emplace_back(witness), word);
  }
  return found;
}

/// With one more item, like the last or else the simplest.
std::optional<Witness> longer_than(const Witness& witness) {
  Witness longer = witness;
  if (fuzzing::is_text(witness)) {
    fuzzing::set_text(longer, *constant_text(witness.constant) + U"12345678");
    return longer;
  }
  if (witness.type->form != SymbolicType::Form::kSequence ||
      witness.type->parts[0]->options().empty())
    return std::nullopt;
  longer.parts.push_back(witness.parts.empty() ? fuzzing::simplest_witness(*witness.type->parts[0])
                                               : witness.parts.back());
  return longer;
}

std::vector<Witness> alternatives_to(const fuzzing::Node& node,
                                     const std::vector<fuzzing::Node>& all,
                                     const fuzzing::Dictionary& dictionary) {
  const Witness& witness = *node.witness;
  std::vector<Witness> found;
  if (const std::optional<std::int64_t> number = small_number(witness)) {
    std::vector<std::int64_t> boundaries = dictionary.numbers();
    boundaries.resize(std::min(boundaries.size(), kMostBoundaries));
    boundaries.insert(boundaries.end(), {0, *number});
    std::set<std::int64_t> seen{*number};
    for (const std::int64_t boundary : boundaries) {
      if (boundary == INT64_MIN || boundary == INT64_MAX) continue;
      for (const std::int64_t other : {boundary, boundary - 1, boundary + 1}) {
        if (admits(*witness.type, other) && seen.insert(other).second)
          found.emplace_back(witness).constant = Int(other);
      }
    }
  }
  if (witness.type->form == SymbolicType::Form::kBool)
    found.emplace_back(witness).constant = !witness.constant.as_bool();
  for (const SymbolicTypeRef& option : node.declared->resolved().options()) {
    if (option->form == SymbolicType::Form::kConstant && option != witness.type)
      found.push_back(fuzzing::simplest_witness(*option));
  }
  const std::string annotation = witness.type->describe();
  for (const fuzzing::Node& other : all) {
    const SymbolicType& type = *other.witness->type;
    const bool is_alike = type.form == witness.type->form && type.describe() == annotation &&
                          type.range.lower == witness.type->range.lower &&
                          type.range.upper == witness.type->range.upper;
    if (other.witness != &witness && type.form != SymbolicType::Form::kConstant && is_alike)
      found.push_back(*other.witness);
  }
  if (std::optional<Witness> longer = longer_than(witness)) found.push_back(*std::move(longer));
  return found;
}

Trial with_part(const Subject& subject, Trial trial, std::size_t at, Witness part) {
  *fuzzing::nodes_of(subject, trial)[at].witness = std::move(part);
  return trial;
}

}  // namespace

void make_distinct(const Subject& subject, Trial trial,
                   FunctionRef<bool(const Trial&)> is_acceptable) {
  const std::size_t count = std::min(fuzzing::nodes_of(subject, trial).size(), kMostVariedParts);
  std::size_t turn = 0;
  for (std::size_t at = 0; at < count; ++at) {
    for (Witness& part : livelier_than(*fuzzing::nodes_of(subject, trial)[at].witness, turn)) {
      Trial other = with_part(subject, trial, at, std::move(part));
      if (fuzzing::repeats_a_key(other) || !is_acceptable(other)) continue;
      trial = std::move(other);
      ++turn;
      break;
    }
  }
}

std::vector<Trial> neighbours_of(const Subject& subject, const Trial& trial,
                                 const fuzzing::Dictionary& dictionary) {
  Trial original = trial;
  std::vector<fuzzing::Node> nodes = fuzzing::nodes_of(subject, original);
  nodes.resize(std::min(nodes.size(), kMostVariedParts));
  std::vector<Trial> found;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    for (Witness& part : alternatives_to(nodes[at], nodes, dictionary))
      found.push_back(with_part(subject, trial, at, std::move(part)));
  }
  std::erase_if(found, fuzzing::repeats_a_key);
  return found;
}

}  // namespace everypath
