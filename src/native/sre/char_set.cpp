#include "native/sre/char_set.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "model/text/text.h"
#include "model/text/unicode.h"

namespace everypath::sre {
namespace {

using AsciiBits = std::bitset<kLastAscii + 1>;
constexpr int kToLower = 'a' - 'A';

AsciiBits ascii_part(const Category& category) {
  static const auto kParts = [] {
    std::array<std::array<AsciiBits, 2>, 3> parts;
    for (std::size_t name = 0; name < parts.size(); ++name) {
      for (std::size_t alphabet = 0; alphabet < parts[name].size(); ++alphabet) {
        const Category each{static_cast<Category::Name>(name), {.is_ascii = alphabet == 1}};
        for (int letter = 0; letter <= kLastAscii; ++letter) {
          parts[name][alphabet][letter] = each.contains(letter).is_true();
        }
      }
    }
    return parts;
  }();
  const AsciiBits& part =
      kParts[static_cast<std::size_t>(category.name)][category.alphabet.is_ascii ? 1 : 0];
  return category.is_negated ? ~part : part;
}

/// A character, and one that a pattern takes for it when it ignores case.
using Twin = std::pair<char32_t, char32_t>;

std::vector<Twin> ascii_twins() {
  std::vector<Twin> twins;
  for (char32_t letter = 'A'; letter <= 'Z'; ++letter)
    twins.emplace_back(letter, letter + kToLower);
  for (char32_t letter = 'a'; letter <= 'z'; ++letter)
    twins.emplace_back(letter, letter - kToLower);
  return twins;
}

/// Twins are those whose lower cases have one upper case, as s, S and the long s do.
std::vector<Twin> unicode_twins(PythonVersion python) {
  std::vector<std::pair<std::array<std::int64_t, 3>, char32_t>> by_upper_case;
  for (const Case change : {Case::kLower, Case::kUpper}) {
    for (const char32_t letter : letters_changed_by(change, python)) {
      const auto [first, second, third] =
          recase(recase(letter, Case::kLower, python).first, Case::kUpper, python);
      by_upper_case.push_back({{first.immediate(), second.immediate(), third.immediate()}, letter});
    }
  }
  std::ranges::sort(by_upper_case);
  std::vector<Twin> twins;
  for (auto one = by_upper_case.begin(); one != by_upper_case.end(); ++one) {
    for (auto other = one + 1; other != by_upper_case.end() && other->first == one->first;
         ++other) {
      twins.emplace_back(one->second, other->second);
      twins.emplace_back(other->second, one->second);
    }
  }
  std::ranges::sort(twins);
  return twins;
}

const std::vector<Twin>& twins_in(Alphabet alphabet) {
  if (alphabet.is_ascii) {
    static const std::vector<Twin> kAscii = ascii_twins();
    return kAscii;
  }
  static std::array<std::vector<Twin>, kUnicodeEditions> known;
  std::vector<Twin>& twins = known[unicode_edition(alphabet.python)];
  if (twins.empty()) twins = unicode_twins(alphabet.python);
  return twins;
}

void coalesce(std::vector<CharSet::Range>& ranges) {
  std::ranges::sort(ranges, std::less());
  std::size_t kept = 0;
  for (const CharSet::Range range : ranges) {
    if (kept > 0 && range.first <= ranges[kept - 1].last + 1) {
      ranges[kept - 1].last = std::max(ranges[kept - 1].last, range.last);
    } else {
      ranges[kept++] = range;
    }
  }
  ranges.resize(kept);
}

Bool is_in_category(const Int& letter, Category::Name name, Alphabet alphabet) {
  const bool is_ascii = alphabet.is_ascii;
  if (name == Category::Name::kDigit) {
    return is_ascii ? is_between(letter, '0', '9')
                    : has_property(letter, Property::kDecimal, alphabet.python);
  }
  if (name == Category::Name::kSpace) {
    return is_ascii ? is_ascii_space(letter)
                    : has_property(letter, Property::kSpace, alphabet.python);
  }
  if (!is_ascii) return letter == '_' || has_property(letter, Property::kAlnum, alphabet.python);
  return letter == '_' || is_between(letter, '0', '9') || is_between(letter, 'A', 'Z') ||
         is_between(letter, 'a', 'z');
}

}  // namespace

Bool Category::contains(const Int& letter) const {
  const Bool is_inside = is_in_category(letter, name, alphabet);
  return is_negated ? !is_inside : is_inside;
}

void CharSet::Members::ignore_case(Alphabet alphabet) {
  const std::vector<Twin>& twins = twins_in(alphabet);
  for (const Range& range : std::vector(ranges)) {
    for (auto twin = std::ranges::lower_bound(twins, range.first, {}, &Twin::first);
         twin != twins.end() && twin->first <= range.last; ++twin) {
      ranges.push_back({twin->second, twin->second});
    }
  }
}

CharSet::CharSet(Members members) : members_(std::move(members)) {
  coalesce(members_.ranges);
  for (const auto& [first, last] : members_.ranges) {
    for (char32_t letter = first; letter <= last && letter < ascii_.size(); ++letter) {
      ascii_.set(letter);
    }
  }
  for (const Category& category : members_.categories) ascii_ |= ascii_part(category);
  if (members_.is_negated) ascii_.flip();
}

const CharSet& CharSet::newline() {
  static const CharSet kNewline({.ranges = {{'\n', '\n'}}});
  return kNewline;
}

const CharSet& CharSet::word(Alphabet alphabet) {
  static const CharSet kAscii({.categories = {{Category::Name::kWord, {}}}});
  static const std::vector<CharSet> kUnicode = [] {
    std::vector<CharSet> sets;
    for (PythonVersion python = kOldestPython; python <= kNewestPython; ++python.minor)
      sets.emplace_back(Members{.categories = {{Category::Name::kWord, {false, python}}}});
    return sets;
  }();
  return alphabet.is_ascii ? kAscii : kUnicode[unicode_edition(alphabet.python)];
}

bool CharSet::contains_beyond_ascii(char32_t letter) const {
  const auto range = std::ranges::lower_bound(members_.ranges, letter, {}, &Range::last);
  const bool is_member = (range != members_.ranges.end() && range->first <= letter) ||
                         std::ranges::any_of(members_.categories, [&](const Category& category) {
                           return category.contains(letter).is_true();
                         });
  return is_member != members_.is_negated;
}

Bool CharSet::contains(const Int& letter) const {
  if (letter.is_immediate()) return contains(static_cast<char32_t>(letter.immediate()));
  std::vector<Bool> ways;
  for (const auto& [first, last] : members_.ranges) {
    ways.push_back(first == last ? letter == first : letter >= first && letter <= last);
  }
  for (const Category& category : members_.categories) ways.push_back(category.contains(letter));
  return members_.is_negated ? !disjunction(ways) : disjunction(ways);
}

Int lower_case(const Int& letter, Alphabet alphabet) {
  if (!alphabet.is_ascii) return recase(letter, Case::kLower, alphabet.python).first;
  return select(is_between(letter, 'A', 'Z'), letter + kToLower, letter);
}

}  // namespace everypath::sre
