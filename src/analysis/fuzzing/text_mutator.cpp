#include "analysis/fuzzing/text_mutator.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "support/utf8.h"

namespace everypath::fuzzing {
namespace {

constexpr std::size_t kLongestText = 256;
constexpr std::size_t kLongestPiece = 12;
constexpr std::size_t kDigitsPastAWord = 20;

bool is_digit(char32_t letter) { return U'0' <= letter && letter <= U'9'; }

char32_t folded(char32_t letter) {
  return U'A' <= letter && letter <= U'Z' ? letter + (U'a' - U'A') : letter;
}

bool is_word(char32_t letter) {
  return is_digit(letter) || (U'a' <= folded(letter) && folded(letter) <= U'z');
}

class TextMutator {
 public:
  TextMutator(std::u32string& text, const Material& material)
      : text_(text), material_(material), dice_(material.dice) {}

  void mutate() {
    using Mutation = void (TextMutator::*)();
    // One that is listed twice is twice as likely.
    static constexpr auto kMutations = std::to_array<Mutation>({
        &TextMutator::follow_hint,
        &TextMutator::follow_hint,
        &TextMutator::follow_hint,
        &TextMutator::follow_hint,
        &TextMutator::insert_token,
        &TextMutator::insert_token,
        &TextMutator::replace_word,
        &TextMutator::insert_letters,
        &TextMutator::insert_letters,
        &TextMutator::change_letter,
        &TextMutator::change_letter,
        &TextMutator::change_number,
        &TextMutator::erase_piece,
        &TextMutator::cut_off_end,
        &TextMutator::repeat_piece,
        &TextMutator::splice,
    });
    (this->*dice_.pick(kMutations))();
    if (text_.size() > kLongestText) text_.resize(kLongestText);
  }

 private:
  /// Mostly the end, the start, or the edge of a word.
  std::size_t place() {
    if (dice_.one_in(3)) return dice_.one_in(3) ? 0 : text_.size();
    std::size_t at = dice_.below(text_.size() + 1);
    if (dice_.one_in(2)) at = end_of_run(at, is_word);
    return at;
  }

  [[nodiscard]] std::size_t end_of_run(std::size_t at, bool (*belongs)(char32_t)) const {
    while (at < text_.size() && belongs(text_[at])) ++at;
    return at;
  }

  [[nodiscard]] std::size_t start_of_run(std::size_t at, bool (*belongs)(char32_t)) const {
    while (at > 0 && belongs(text_[at - 1])) --at;
    return at;
  }

  char32_t letter() {
    constexpr std::u32string_view kUsual = U"aaaabAZ0011129  \n-.,";
    // Each of the last few is a digit, a space or a case pair in a way that surprises code.
    constexpr std::u32string_view kRare = U"\t\ré€²٣ßİ\u00a0";
    if (dice_.one_in(40)) return dice_.pick(kRare);
    return dice_.one_in(3) ? U' ' + static_cast<char32_t>(dice_.below(95)) : dice_.pick(kUsual);
  }

  /// Where the program saw `seen`, of which it may have changed the case.
  std::size_t find(const std::u32string& seen) {
    std::vector<std::size_t> places;
    for (std::size_t at = 0; !seen.empty() && at + seen.size() <= text_.size(); ++at) {
      if (std::ranges::equal(std::u32string_view(text_).substr(at, seen.size()), seen, {}, folded,
                             folded))
        places.push_back(at);
    }
    return places.empty() ? std::u32string::npos : dice_.pick(places);
  }

  void follow_hint() {
    if (material_.hints.empty()) return insert_token();
    // The last tests of a run are those that it has failed.
    const std::size_t count = material_.hints.size();
    const Hint& hint =
        material_.hints[dice_.one_in(2) ? count - 1 - dice_.small(count) : dice_.below(count)];
    const std::u32string wanted =
        hint.pattern ? draw_match(*hint.pattern, dice_) : dice_.pick(hint.wanted);
    const std::size_t at = find(hint.seen);
    if (at == std::u32string::npos) {
      text_.insert(hint.seen.empty() && dice_.one_in(2) ? text_.size() : place(), wanted);
      return;
    }
    const std::size_t whole = hint.seen.size();
    const std::array<std::pair<std::size_t, std::size_t>, 6> spans{
        {{at, whole},
         {at, whole},
         {at, 0},
         {at + whole, 0},
         {at, end_of_run(at, is_word) - at},
         {at + dice_.below(whole), 0}}};
    const auto [start, length] = dice_.pick(spans);
    text_.replace(start, length, wanted);
  }

  void insert_token() { text_.insert(place(), material_.dictionary.draw(dice_)); }

  void replace_word() {
    const std::size_t start = start_of_run(dice_.below(text_.size() + 1), is_word);
    text_.replace(start, end_of_run(start, is_word) - start, material_.dictionary.draw(dice_));
  }

  void insert_letters() {
    text_.insert(place(), dice_.one_in(6) ? 1 + dice_.below(kLongestPiece) : 1, letter());
  }

  void change_letter() {
    if (text_.empty()) return insert_letters();
    char32_t& changed = dice_.pick(text_);
    changed = is_digit(changed) && dice_.one_in(2) ? U'0' + static_cast<char32_t>(dice_.below(10))
                                                   : letter();
  }

  void change_number() {
    constexpr auto kUsual = std::to_array<std::int64_t>(
        {0, 0, 1, -1, 2, 9, 10, 13, 24, 30, 31, 60, 99, 256, 1000, 65536});
    const std::vector<std::int64_t>& own = material_.dictionary.numbers();
    std::int64_t number = !own.empty() && dice_.one_in(3) ? dice_.pick(own) : dice_.pick(kUsual);
    const std::size_t start = start_of_run(dice_.below(text_.size() + 1), is_digit);
    const std::size_t length = end_of_run(start, is_digit) - start;
    if (dice_.one_in(12)) {
      text_.replace(start, length, kDigitsPastAWord, U'9');
      return;
    }
    if (length > 0 && length < kLongestPiece && dice_.one_in(2))
      number =
          material_.rival_of(std::stoll(encode_utf8(text_.substr(start, length)))).value_or(number);
    text_.replace(start, length,
                  decode_utf8(fmt::format("{:0{}}", number,
                                          dice_.one_in(2) ? std::max<std::size_t>(length, 1) : 1)));
  }

  void erase_piece() { text_.erase(dice_.below(text_.size() + 1), 1 + dice_.small(kLongestPiece)); }

  void cut_off_end() { text_.resize(text_.size() - dice_.small(text_.size() + 1)); }

  void repeat_piece() {
    const std::size_t start = dice_.one_in(3) ? 0 : dice_.below(text_.size() + 1);
    std::u32string piece =
        text_.substr(start, dice_.one_in(3) ? text_.size() : 1 + dice_.below(kLongestPiece));
    const std::size_t end = start + piece.size();
    constexpr std::u32string_view kSeparators = U"\n\n,, .";
    if (dice_.one_in(2)) piece.insert(0, 1, dice_.pick(kSeparators));
    text_.insert(dice_.one_in(2) ? end : place(), piece);
  }

  void splice() {
    const std::vector<std::u32string>& examples = material_.dictionary.examples();
    const std::u32string& other =
        !examples.empty() && dice_.one_in(3) ? dice_.pick(examples) : material_.other;
    const std::size_t start = dice_.one_in(2) ? 0 : dice_.below(other.size() + 1);
    const std::size_t at = place();
    text_.replace(at, dice_.one_in(2) ? text_.size() : 0, other.substr(start));
  }

  std::u32string& text_;
  const Material& material_;
  Dice& dice_;
};

}  // namespace

std::optional<std::int64_t> Material::rival_of(std::int64_t seen) const {
  std::vector<std::int64_t> rivals;
  for (const NumberHint& hint : number_hints) {
    if (hint.seen == seen) rivals.push_back(hint.wanted);
  }
  if (rivals.empty()) return std::nullopt;
  return dice.pick(rivals) + static_cast<std::int64_t>(dice.below(3)) - 1;
}

void mutate_text(std::u32string& text, const Material& material) {
  TextMutator(text, material).mutate();
}

}  // namespace everypath::fuzzing
