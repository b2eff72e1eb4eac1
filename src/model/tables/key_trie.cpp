#include "model/tables/key_trie.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "model/operations.h"
#include "model/sequences/sequence.h"
#include "term/memo.h"

namespace everypath {
namespace {

/// A smaller table becomes one condition for each key, which reads better where it is printed.
constexpr std::size_t kSmallestTrie = 128;
/// It bounds the recursion.
constexpr std::size_t kLongestKeyOfATrie = 1'000;
constexpr std::size_t kMostKeptTries = 4;
constexpr std::size_t kMostKeptAnswers = 4;

/// The latest first.
struct KeptTries {
  std::vector<std::shared_ptr<KeyTrie>> tries;
};

std::size_t first_entry_of(const HashTable& table) {
  return static_cast<std::size_t>(table.entries().data() - &table.entry(0));
}

}  // namespace

/// Builds one decision tree.
class KeyTrie::Tree {
 public:
  Tree(Step& step, std::span<const Int> digits, FunctionRef<Value(const Row&)> leaf,
       const std::optional<Value>& otherwise)
      : step_(step), digits_(digits), leaf_(leaf), otherwise_(otherwise) {}

  /// The tests so far keep the digit `at` within `range`.
  [[nodiscard]] std::optional<Value> over(Rows rows, std::size_t at,
                                          const Interval& range = {}) const {
    if (rows.empty()) return otherwise_;
    if (at > rows.front().letters.size()) return leaf_(rows.front());
    step_.budget().tick();
    const std::int64_t least = rows.front().digit(at);
    if (least == rows.back().digit(at)) {
      const Bool matches = !otherwise_ || range.point() ? Bool(true) : digits_[at] == least;
      if (matches.is_false()) return otherwise_;
      const std::optional<Value> inner = over(rows, at + 1);
      return inner && !matches.is_true() ? select_value(matches, *inner, *otherwise_) : inner;
    }
    const std::size_t middle = middle_of(rows, at);
    const std::int64_t limit = rows[middle - 1].digit(at);
    const Bool is_low = digits_[at] <= limit;
    const auto high = [&] { return over(rows.subspan(middle), at, {limit + 1, range.upper}); };
    if (is_low.is_false()) return high();
    std::optional<Value> lower = over(rows.first(middle), at, {range.lower, limit});
    if (!lower || is_low.is_true()) return lower;
    const std::optional<Value> higher = high();
    return higher ? select_value(is_low, *lower, *higher) : std::nullopt;
  }

 private:
  Step& step_;
  std::span<const Int> digits_;
  FunctionRef<Value(const Row&)> leaf_;
  const std::optional<Value>& otherwise_;
};

std::shared_ptr<KeyTrie> KeyTrie::for_key(Step& step, const HashTable& table, const Value& key) {
  const bool has_digits = key.is(Kind::kInt) || key.is(Kind::kStr) || key.is(Kind::kBytes);
  if (!has_digits || table.entries().size() < kSmallestTrie || !table.is_constant()) return nullptr;
  std::shared_ptr<KeyTrie> trie = of(step, table, key.kind());
  return trie && trie->turn_to(step, key) ? trie : nullptr;
}

std::shared_ptr<KeyTrie> KeyTrie::of(Step& step, const HashTable& table, Kind kind) {
  std::vector<std::shared_ptr<KeyTrie>>& kept = memo_in<KeptTries>(step.terms()).tries;
  // One that a lookup still holds is answering for another key.
  const auto found = std::ranges::find_if(kept, [&](const std::shared_ptr<KeyTrie>& each) {
    return each.use_count() == 1 && each->was_read_from(table, kind);
  });
  if (found != kept.end()) {
    std::rotate(kept.begin(), found, found + 1);
    return kept.front();
  }
  auto trie = std::make_shared<KeyTrie>();
  if (!trie->read(table, kind)) return nullptr;
  if (kept.size() == kMostKeptTries) kept.pop_back();
  kept.insert(kept.begin(), trie);
  return trie;
}

bool KeyTrie::read(const HashTable& table, Kind kind) {
  kind_ = kind;
  first_entry_ = first_entry_of(table);
  for (const HashTable::Entry& entry : table.entries()) {
    const auto number = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({entry.key, entry.value});
    if (!entry.key.is_bound()) continue;
    if (!entry.key.is(kind)) return false;
    const std::optional<std::u32string_view> letters = packed_text(entry.key);
    if (letters && letters->size() <= kLongestKeyOfATrie) {
      rows_.push_back({std::ssize(*letters), *letters, number});
    } else if (kind == Kind::kInt && entry.key.as_int().is_immediate()) {
      rows_.push_back({entry.key.as_int().immediate(), {}, number});
    } else {
      return false;
    }
  }
  std::ranges::sort(rows_, {}, [](const Row& row) { return std::tie(row.head, row.letters); });
  return true;
}

bool KeyTrie::was_read_from(const HashTable& table, Kind kind) const {
  const auto is_copy = [](const Entry& ours, const HashTable::Entry& theirs) {
    return same(ours.key, theirs.key) && same(ours.value, theirs.value);
  };
  return kind == kind_ && first_entry_of(table) == first_entry_ &&
         std::ranges::equal(entries_, table.entries(), is_copy);
}

bool KeyTrie::turn_to(Step& step, const Value& key) {
  std::vector<Int> digits;
  if (kind_ == Kind::kInt) {
    digits.push_back(key.as_int());
  } else {
    const Sequence text(key.as<SequenceNode>());
    const Int size = digits.emplace_back(step.settle(text.size()));
    const std::int64_t longest =
        std::min(rows_.back().head, step.bounds(size).upper.value_or(INT64_MAX));
    // A letter past the end may be anything, since the length is tested first.
    for (std::int64_t at = 0; at < longest; ++at) {
      const std::optional<Value> letter = text.merged_at(step, at);
      if (!letter || !letter->is(Kind::kInt)) return false;
      digits.push_back(letter->as_int());
    }
  }
  if (!std::ranges::equal(digits, digits_, TermSame())) {
    digits_ = std::move(digits);
    presence_.reset();
    answers_.clear();
  }
  return true;
}

KeyTrie::Rows KeyTrie::rows_in_reach() const {
  const auto fits = [&](const Row& row) { return row.letters.size() < digits_.size(); };
  return {rows_.begin(), std::ranges::partition_point(rows_, fits)};
}

/// The first row of the upper part. The rows must not all have one digit there.
std::size_t KeyTrie::middle_of(Rows rows, std::size_t at) {
  const auto digit = [&](const Row& row) { return row.digit(at); };
  const auto alike = std::ranges::equal_range(rows, digit(rows[rows.size() / 2]), {}, digit);
  return static_cast<std::size_t>((alike.begin() == rows.begin() ? alike.end() : alike.begin()) -
                                  rows.begin());
}

Bool KeyTrie::is_present(Step& step) {
  if (!presence_) {
    // A tree of conditions would be flattened into conjunctions and disjunctions.
    const auto one = [](const Row& /*row*/) { return Value(Int(1)); };
    presence_ = Tree(step, digits_, one, Value(Int(0))).over(rows_in_reach(), 0)->as_int() != 0;
  }
  return *presence_;
}

std::optional<Value> KeyTrie::merged_value(Step& step, const std::optional<Value>& otherwise) {
  const auto known = std::ranges::find_if(answers_, [&](const Answer& answer) {
    return answer.otherwise && otherwise ? same(*answer.otherwise, *otherwise)
                                         : !answer.otherwise && !otherwise;
  });
  if (known != answers_.end()) return known->value;
  const auto value_in = [&](const Row& row) { return entries_[row.entry].value; };
  std::optional<Value> value = Tree(step, digits_, value_in, otherwise).over(rows_in_reach(), 0);
  if (answers_.size() == kMostKeptAnswers) answers_.clear();
  answers_.push_back({otherwise, value});
  return value;
}

std::uint32_t KeyTrie::decide_entry(Step& step) const {
  Rows rows = rows_in_reach();
  for (std::size_t at = 0; rows.size() > 1;) {
    if (rows.front().digit(at) == rows.back().digit(at)) {
      ++at;
      continue;
    }
    const std::size_t middle = middle_of(rows, at);
    rows = step.decide(digits_[at] <= rows[middle - 1].digit(at)) ? rows.first(middle)
                                                                  : rows.subspan(middle);
  }
  // This follows from the path, but only by a search of the whole tree.
  const Row& row = rows.front();
  for (std::size_t at = 0; at <= row.letters.size(); ++at)
    step.define(digits_[at] == row.digit(at));
  return static_cast<std::uint32_t>(first_entry_) + row.entry;
}

}  // namespace everypath
