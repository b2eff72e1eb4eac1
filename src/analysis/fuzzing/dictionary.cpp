#include "analysis/fuzzing/dictionary.h"

#include <algorithm>
#include <charconv>
#include <utility>
#include <variant>

#include "native/sre/parser.h"
#include "support/ranges.h"

namespace everypath::fuzzing {
namespace {

constexpr std::size_t kLongestToken = 48;
constexpr std::size_t kLongestExample = 400;
constexpr std::size_t kMostEntries = 2'000;
constexpr std::size_t kMostPatterns = 200;
constexpr std::size_t kLongestMatch = 200;

char32_t draw_letter(const sre::CharSet& set, Dice& dice) {
  constexpr std::u32string_view kUsual = U"aaab01 A-_.9z";
  const std::vector<sre::CharSet::Range>& ranges = set.members().ranges;
  constexpr int kTries = 12;
  for (int tries = 0; tries < kTries; ++tries) {
    char32_t letter =
        dice.one_in(4) ? U' ' + static_cast<char32_t>(dice.below(95)) : dice.pick(kUsual);
    if (!ranges.empty() && !set.members().is_negated && !dice.one_in(4)) {
      const sre::CharSet::Range range = dice.pick(ranges);
      letter = range.first + static_cast<char32_t>(dice.below(
                                 std::min<std::size_t>(range.last - range.first + 1, 64)));
    }
    if (set.contains(letter) && (letter < 0x80 || tries == kTries - 1)) return letter;
  }
  for (const char32_t letter : std::u32string_view(U"1a \n")) {
    if (set.contains(letter)) return letter;
  }
  return ranges.empty() ? U'a' : ranges[0].first;
}

void append_match(const sre::Expression& pattern, Dice& dice, std::u32string& text) {
  using enum sre::Form;
  if (text.size() >= kLongestMatch) return;
  if (pattern.form == kLetter) {
    text += draw_letter(*pattern.set, dice);
  } else if (pattern.form == kChoice || pattern.form == kConditional) {
    append_match(dice.pick(pattern.parts), dice, text);
  } else if (pattern.form == kRepeat) {
    const auto spare = static_cast<std::size_t>(
        std::min<std::int64_t>(pattern.rounds.most - pattern.rounds.least, 3));
    const std::size_t rounds =
        static_cast<std::size_t>(pattern.rounds.least) + dice.below(spare + 1);
    for (std::size_t round = 0; round < std::min(rounds, kLongestMatch); ++round)
      append_match(pattern.body(), dice, text);
  } else if (pattern.form != kLook) {
    for (const sre::Expression& part : pattern.parts) append_match(part, dice, text);
  }
}

}  // namespace

void Dictionary::add_token(std::u32string_view text) {
  if (text.empty() || text.size() > kLongestToken || tokens_.size() >= kMostEntries) return;
  if (known_.emplace(text).second) tokens_.emplace_back(text);
}

void Dictionary::add_example(std::u32string_view text) {
  if (text.size() <= kLongestExample && examples_.size() < kMostEntries &&
      !contains(examples_, text))
    examples_.emplace_back(text);
}

void Dictionary::add_number(std::int64_t number) {
  if (numbers_.size() < kMostEntries && !contains(numbers_, number)) numbers_.push_back(number);
}

void Dictionary::add_constants(const ir::Code& code) {
  for (const ir::Constant& constant : code.constants) {
    // One with several spaces is a message. If it is compared with, a run will show that.
    if (const auto* text = std::get_if<std::u32string>(&constant);
        text && std::ranges::count(*text, U' ') < 2)
      add_token(*text);
    if (const auto* integer = std::get_if<ir::Integer>(&constant)) {
      std::int32_t number = 0;
      const std::string& digits = integer->digits;
      if (std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc())
        add_number(number);
    }
  }
}

const sre::Expression* Dictionary::add_pattern(std::u32string_view source, std::int64_t flags,
                                               PythonVersion python) {
  const auto known = std::ranges::find(patterns_, source, &Pattern::source);
  if (known != patterns_.end()) return &known->root;
  if (patterns_.size() >= kMostPatterns) return nullptr;
  std::optional<sre::SyntaxTree> tree = sre::parse(source, {.flags = flags, .python = python});
  if (!tree) return nullptr;
  return &patterns_.emplace_back(Pattern{std::u32string(source), std::move(tree->root)}).root;
}

std::u32string Dictionary::draw(Dice& dice) const {
  if (!patterns_.empty() && (tokens_.empty() || dice.one_in(4)))
    return draw_match(dice.pick(patterns_).root, dice);
  return tokens_.empty() ? U"" : dice.pick(tokens_);
}

std::u32string draw_match(const sre::Expression& pattern, Dice& dice) {
  std::u32string text;
  append_match(pattern, dice, text);
  return text;
}

}  // namespace everypath::fuzzing
