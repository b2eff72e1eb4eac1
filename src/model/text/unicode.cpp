#include "model/text/unicode.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <span>

namespace everypath {
namespace {

/// Every `stride`th code point from `first` to `last` maps to itself plus `shift`.
struct ShiftRun {
  std::int32_t first;
  std::int32_t last;
  std::int32_t stride;
  std::int32_t shift;
};

/// What follows the first character, where a change of case gives several.
struct Expansion {
  std::int32_t letter;
  std::int32_t second;
  std::int32_t third = 0;
};

#include "model/text/unicode_data.inc"

// The compiler unpacks the data into ranges, so start-up has nothing to do.

template <const auto& edges>
constexpr auto kInside = [] {
  std::array<TableRange, std::size(edges) / 2> ranges;
  for (std::size_t at = 0; at < ranges.size(); ++at) {
    ranges[at] = {edges[2 * at], edges[2 * at + 1] - 1, 1};
  }
  return ranges;
}();

constexpr std::size_t count_ranges(std::span<const ShiftRun> runs) {
  std::int32_t count = 0;
  for (const ShiftRun& run : runs) {
    count += run.stride == 1 ? 1 : (run.last - run.first) / run.stride + 1;
  }
  return static_cast<std::size_t>(count);
}

template <const auto& runs>
constexpr auto kShifted = [] {
  std::array<TableRange, count_ranges(runs)> ranges;
  std::size_t at = 0;
  for (const ShiftRun& run : runs) {
    if (run.stride == 1) {
      ranges[at++] = {run.first, run.last, run.shift, true};
      continue;
    }
    for (std::int32_t code = run.first; code <= run.last; code += run.stride) {
      ranges[at++] = {code, code, run.shift, true};
    }
  }
  return ranges;
}();

template <const auto& expansions, std::int32_t Expansion::* member>
constexpr auto kFollowing = [] {
  std::array<TableRange, std::size(expansions)> ranges;
  for (std::size_t at = 0; at < ranges.size(); ++at) {
    ranges[at] = {expansions[at].letter, expansions[at].letter, expansions[at].*member};
  }
  return ranges;
}();

struct SpelledTable {
  Table table;
  std::string_view python;
};

/// In the order of `Property`.
constexpr std::array<SpelledTable, 13> kPropertyTables{{
    {{"isalnum", kInside<kAlnumEdges>}, "{0}.isalnum()"},
    {{"isalpha", kInside<kAlphaEdges>}, "{0}.isalpha()"},
    {{"isdecimal", kInside<kDecimalEdges>}, "{0}.isdecimal()"},
    {{"isdigit", kInside<kDigitEdges>}, "{0}.isdigit()"},
    {{"isnumeric", kInside<kNumericEdges>}, "{0}.isnumeric()"},
    {{"isspace", kInside<kSpaceEdges>}, "{0}.isspace()"},
    {{"isprintable", kInside<kPrintableEdges>}, "{0}.isprintable()"},
    {{"islower", kInside<kLowerEdges>}, "{0}.islower()"},
    {{"isupper", kInside<kUpperEdges>}, "{0}.isupper()"},
    {{"istitle", kInside<kTitleEdges>}, "{0}.istitle()"},
    {{"isidentifier", kInside<kIdentifierStartEdges>}, "{0}.isidentifier()"},
    {{"identifier part", kInside<kIdentifierPartEdges>}, "('a' + {0}).isidentifier()"},
    {{"case ignorable", kInside<kCaseIgnorableEdges>},
     "(('A' + {0} + 'Σ').lower()[-1] == ('AΣ' + {0}).lower()[1] == 'ς')"},
}};

constexpr SpelledTable kDecimalValueTable{{"decimal value", kShifted<kDecimalRuns>, -1},
                                          "(int({0}) if {0}.isdecimal() else -1)"};

/// Three for each `Case`, in its order: the members of `Recased`.
constexpr std::array<SpelledTable, 12> kCaseTables{{
    {{"lower", kShifted<kLowerRuns>, 0, true}, "ord({0}.lower()[0])"},
    {{"lower second", kFollowing<kLowerExpansions, &Expansion::second>},
     "ord({0}.lower()[1:2] or '\\0')"},
    {{"lower third", kFollowing<kLowerExpansions, &Expansion::third>},
     "ord({0}.lower()[2:] or '\\0')"},
    {{"upper", kShifted<kUpperRuns>, 0, true}, "ord({0}.upper()[0])"},
    {{"upper second", kFollowing<kUpperExpansions, &Expansion::second>},
     "ord({0}.upper()[1:2] or '\\0')"},
    {{"upper third", kFollowing<kUpperExpansions, &Expansion::third>},
     "ord({0}.upper()[2:] or '\\0')"},
    {{"title", kShifted<kTitleRuns>, 0, true}, "ord({0}.title()[0])"},
    {{"title second", kFollowing<kTitleExpansions, &Expansion::second>},
     "ord({0}.title()[1:2] or '\\0')"},
    {{"title third", kFollowing<kTitleExpansions, &Expansion::third>},
     "ord({0}.title()[2:] or '\\0')"},
    {{"casefold", kShifted<kFoldRuns>, 0, true}, "ord({0}.casefold()[0])"},
    {{"casefold second", kFollowing<kFoldExpansions, &Expansion::second>},
     "ord({0}.casefold()[1:2] or '\\0')"},
    {{"casefold third", kFollowing<kFoldExpansions, &Expansion::third>},
     "ord({0}.casefold()[2:] or '\\0')"},
}};

}  // namespace

Bool has_property(const Int& letter, Property property) {
  return lookup(kPropertyTables[static_cast<std::size_t>(property)].table, letter) == 1;
}

Int decimal_value(const Int& letter) { return lookup(kDecimalValueTable.table, letter); }

Recased recase(const Int& letter, Case to) {
  const auto tables = std::span(kCaseTables).subspan(3 * static_cast<std::size_t>(to), 3);
  return {lookup(tables[0].table, letter), lookup(tables[1].table, letter),
          lookup(tables[2].table, letter)};
}

std::vector<char32_t> letters_changed_by(Case to) {
  std::vector<char32_t> letters;
  for (const TableRange& range : kCaseTables[3 * static_cast<std::size_t>(to)].table.ranges) {
    for (std::int32_t code = range.first; code <= range.last; ++code) letters.push_back(code);
  }
  return letters;
}

bool is_printable(char32_t letter) {
  const auto* const next = std::ranges::upper_bound(kPrintableEdges, static_cast<int>(letter));
  return std::distance(std::begin(kPrintableEdges), next) % 2 == 1;
}

std::string_view python_for_lookup(const Table& table) {
  using Group = std::span<const SpelledTable>;
  for (const Group group : {Group(kPropertyTables), Group(kCaseTables)}) {
    for (const SpelledTable& spelled : group) {
      if (&spelled.table == &table) return spelled.python;
    }
  }
  return kDecimalValueTable.python;
}

}  // namespace everypath
