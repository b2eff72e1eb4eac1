#include "model/text/unicode.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <memory>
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

constexpr std::size_t kDecimalValueTable = 13;
constexpr std::size_t kFirstCaseTable = 14;

/// Those of the oldest version. First comes one for each `Property`, in its order.
constexpr std::array<SpelledTable, 26> kTables{{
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
    {{"decimal value", kShifted<kDecimalRuns>, -1}, "(int({0}) if {0}.isdecimal() else -1)"},
    // Three for each `Case`, in its order: the members of `Recased`.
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

/// From 3.`since` on, a table has `value` from `first` to `last`, or its default if that is 0.
struct TableChange {
  std::uint16_t since;
  std::uint16_t table;
  std::int32_t first;
  std::int32_t last;
  std::int32_t value;
};

constexpr TableChange kTableChanges[] = {
#include "model/text/unicode_changes.inc"
};

void apply_change(const TableChange& change, std::vector<TableRange>& ranges) {
  const auto begin = std::ranges::lower_bound(ranges, change.first, {}, &TableRange::last);
  const auto end = std::ranges::upper_bound(ranges, change.last, {}, &TableRange::first);
  const bool shifts =
      kTables[change.table].table.default_shifts || change.table == kDecimalValueTable;
  std::vector<TableRange> pieces;
  if (begin < end && begin->first < change.first)
    pieces.push_back({begin->first, change.first - 1, begin->value, shifts});
  if (change.value != 0) pieces.push_back({change.first, change.last, change.value, shifts});
  if (begin < end && end[-1].last > change.last)
    pieces.push_back({change.last + 1, end[-1].last, end[-1].value, shifts});
  ranges.insert(ranges.erase(begin, end), pieces.begin(), pieces.end());
}

/// The tables of a later version.
struct LaterTables {
  explicit LaterTables(std::size_t edition) {
    for (std::size_t at = 0; at < kTables.size(); ++at) {
      tables[at] = kTables[at].table;
      ranges[at].assign(tables[at].ranges.begin(), tables[at].ranges.end());
    }
    for (const TableChange& change : kTableChanges) {
      if (change.since <= kOldestPython.minor + edition) apply_change(change, ranges[change.table]);
    }
    for (std::size_t at = 0; at < kTables.size(); ++at) tables[at].ranges = ranges[at];
  }

  std::array<std::vector<TableRange>, kTables.size()> ranges;
  std::array<Table, kTables.size()> tables;
};

const Table& table_at(std::size_t position, PythonVersion python) {
  const std::size_t edition = unicode_edition(python);
  if (edition == 0) return kTables[position].table;
  static std::array<std::unique_ptr<const LaterTables>, kUnicodeEditions> made;
  if (!made[edition]) made[edition] = std::make_unique<const LaterTables>(edition);
  return made[edition]->tables[position];
}

std::size_t first_table_of(Case to) { return kFirstCaseTable + 3 * static_cast<std::size_t>(to); }

}  // namespace

std::size_t unicode_edition(PythonVersion python) {
  return std::clamp(python, kOldestPython, kNewestPython).minor - kOldestPython.minor;
}

Bool has_property(const Int& letter, Property property, PythonVersion python) {
  return lookup(table_at(static_cast<std::size_t>(property), python), letter) == 1;
}

Int decimal_value(const Int& letter, PythonVersion python) {
  return lookup(table_at(kDecimalValueTable, python), letter);
}

Recased recase(const Int& letter, Case to, PythonVersion python) {
  const auto part = [&](std::size_t at) {
    return lookup(table_at(first_table_of(to) + at, python), letter);
  };
  return {part(0), part(1), part(2)};
}

std::vector<char32_t> letters_changed_by(Case to, PythonVersion python) {
  std::vector<char32_t> letters;
  for (const TableRange& range : table_at(first_table_of(to), python).ranges) {
    for (std::int32_t code = range.first; code <= range.last; ++code) letters.push_back(code);
  }
  return letters;
}

bool is_printable(char32_t letter, PythonVersion python) {
  return has_property(letter, Property::kPrintable, python).is_true();
}

std::string_view python_for_lookup(const Table& table) {
  const auto name_of = [](const SpelledTable& spelled) { return spelled.table.name; };
  return std::ranges::find(kTables, table.name, name_of)->python;
}

}  // namespace everypath
