#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include "support/ucd/ucd.h"

namespace everypath::ucd {
namespace {

/// The names from `first` on, each as `[+GAP,][*COUNT,]SHARED,REST;`. After GAP characters without
/// a name, COUNT have one that starts with SHARED letters of the one before. A final `#` stands
/// for the character's code.
struct NameBlock {
  std::uint32_t first;
  const char* entries;
};

#include "support/ucd/aliases.inc"
#include "support/ucd/names.inc"

class NameReader {
 public:
  explicit NameReader(const NameBlock& block) : rest_(block.entries), end_(block.first) {}

  bool advance() {
    if (rest_.empty()) return false;
    first_ = end_ + marked_number('+', 0);
    end_ = first_ + marked_number('*', 1);
    pattern_.resize(number());
    const std::size_t length = rest_.find(';');
    pattern_ += rest_.substr(0, length);
    rest_.remove_prefix(length + 1);
    return true;
  }

  [[nodiscard]] bool covers(std::uint32_t code) const { return first_ <= code && code < end_; }

  [[nodiscard]] std::string name_of(std::uint32_t code) const {
    return pattern_.ends_with('#') ? fmt::format("{}{:04X}", stem(), code) : pattern_;
  }

  [[nodiscard]] std::optional<char32_t> code_named(std::string_view name) const {
    std::uint32_t code = first_;
    if (pattern_.ends_with('#') && name.starts_with(stem())) {
      std::from_chars(name.data() + stem().size(), name.data() + name.size(), code, 16);
      return covers(code) && name_of(code) == name ? std::optional<char32_t>(code) : std::nullopt;
    }
    return pattern_ == name ? std::optional<char32_t>(code) : std::nullopt;
  }

 private:
  [[nodiscard]] std::string_view stem() const { return {pattern_.data(), pattern_.size() - 1}; }

  std::uint32_t number() {
    std::uint32_t value = 0;
    const char* comma = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
    rest_.remove_prefix(static_cast<std::size_t>(comma - rest_.data()) + 1);
    return value;
  }

  std::uint32_t marked_number(char mark, std::uint32_t absent) {
    if (!rest_.starts_with(mark)) return absent;
    rest_.remove_prefix(1);
    return number();
  }

  std::string_view rest_;
  std::string pattern_;
  std::uint32_t first_ = 0;
  std::uint32_t end_;
};

// A Hangul syllable is named after its three parts.
constexpr std::string_view kSyllablePrefix = "HANGUL SYLLABLE ";
constexpr std::array kLeads{"G",  "GG", "N", "D",  "DD", "R", "M", "B", "BB", "S",
                            "SS", "",   "J", "JJ", "C",  "K", "T", "P", "H"};
constexpr std::array kVowels{"A",  "AE", "YA", "YAE", "EO", "E",  "YEO", "YE", "O",  "WA", "WAE",
                             "OE", "YO", "U",  "WEO", "WE", "WI", "YU",  "EU", "YI", "I"};
constexpr std::array kTails{"",   "G",  "GG", "GS", "N",  "NJ", "NH", "D", "L",  "LG",
                            "LM", "LB", "LS", "LT", "LP", "LH", "M",  "B", "BS", "S",
                            "SS", "NG", "J",  "C",  "K",  "T",  "P",  "H"};
constexpr char32_t kFirstSyllable = 0xAC00;
constexpr char32_t kSyllablesEnd = kFirstSyllable + kLeads.size() * kVowels.size() * kTails.size();

std::string syllable_name(char32_t code) {
  const std::size_t index = code - kFirstSyllable;
  return fmt::format("{}{}{}{}", kSyllablePrefix, kLeads[index / kTails.size() / kVowels.size()],
                     kVowels[index / kTails.size() % kVowels.size()],
                     kTails[index % kTails.size()]);
}

}  // namespace

std::string name_of(char32_t code) {
  if (kFirstSyllable <= code && code < kSyllablesEnd) return syllable_name(code);
  const NameBlock* next =
      std::ranges::upper_bound(kNameBlocks, std::uint32_t{code}, {}, &NameBlock::first);
  if (next == std::begin(kNameBlocks)) return {};
  for (NameReader reader(*std::prev(next)); reader.advance();) {
    if (reader.covers(code)) return reader.name_of(code);
  }
  return {};
}

std::optional<char32_t> code_named(std::string_view name) {
  if (name.starts_with(kSyllablePrefix)) {
    for (char32_t code = kFirstSyllable; code < kSyllablesEnd; ++code) {
      if (syllable_name(code) == name) return code;
    }
  }
  for (const NameBlock& block : kNameBlocks) {
    for (NameReader reader(block); reader.advance();) {
      if (const std::optional<char32_t> code = reader.code_named(name)) return code;
    }
  }
  return std::nullopt;
}

std::optional<Alias> alias_named(std::string_view name) {
  const std::string key = fmt::format(";{}=", name);
  const std::size_t start = kAliases.find(key);
  if (start == std::string_view::npos) return std::nullopt;
  Alias alias;
  const char* const end = kAliases.data() + kAliases.size();
  const char* next = std::from_chars(kAliases.data() + start + key.size(), end, alias.since).ptr;
  while (*next == ',') {
    std::uint32_t code = 0;
    next = std::from_chars(next + 1, end, code, 16).ptr;
    alias.text += static_cast<char32_t>(code);
  }
  return alias;
}

}  // namespace everypath::ucd
