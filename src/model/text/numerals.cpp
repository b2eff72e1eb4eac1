#include "model/text/numerals.h"

#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "model/memory/library_state.h"
#include "term/bigint.h"
#include "term/store.h"

namespace everypath {
namespace {

constexpr int kDecimalRadix = 10;
constexpr std::int64_t kLeastDigitLimit = 640;

/// `sys.get_int_max_str_digits()`, which need not be looked up for a short numeral.
std::int64_t digit_limit(Step& step, std::int64_t digits) {
  constexpr std::int64_t kDefaultLimit = 4300;
  const Value limit =
      digits > kLeastDigitLimit ? recall(step, "sys.int_max_str_digits") : Value::none();
  if (limit.is_none()) return kDefaultLimit;
  return limit.as_int().immediate() == 0 ? INT32_MAX : limit.as_int().immediate();
}

bool has_digit_limit(int radix) { return !std::has_single_bit(static_cast<unsigned>(radix)); }

Sequence constant_numeral(Step& step, const Int& number, int radix) {
  const mpz_class value = to_mpz(number);
  const std::size_t estimate = mpz_sizeinbase(value.get_mpz_t(), radix);  // exact, or one more
  const bool limited = has_digit_limit(radix);
  const std::int64_t limit = digit_limit(step, static_cast<std::int64_t>(estimate));
  if (!limited || std::cmp_less_equal(estimate, limit + 1)) {
    step.budget().reserve(static_cast<double>(estimate * sizeof(Value)));
    const std::string text = value.get_str(radix);
    if (!limited || std::ssize(text) - (value < 0 ? 1 : 0) <= limit) {
      return Sequence(make_str(text).as<SequenceNode>());
    }
  }
  step.raise(Error::kValueError,
             "Exceeds the limit ({} digits) for integer string conversion; use "
             "sys.set_int_max_str_digits() to increase the limit",
             limit);
}

/// What each digit that a number can have is worth, from the last one on, as far as they are exact.
struct Places {
  std::vector<Int> worth;
  Int limit;  // what one more would be worth
  bool covers_all = false;
};

Places places_of(const Interval& magnitude, int radix) {
  Places places{{1}, radix, magnitude.upper.has_value()};
  const Int largest = magnitude.upper ? Int(*magnitude.upper) : Int(UINT64_MAX);
  while ((places.limit <= largest).is_true()) {
    places.worth.push_back(places.limit);
    places.limit = places.limit * radix;
  }
  return places;
}

Int digit_count(Step& step, const Int& magnitude, int radix) {
  const Interval known = step.bounds(magnitude);
  const Places places = places_of(known, radix);
  const std::int64_t exact = std::ssize(places.worth);
  Int count = exact;
  if (!places.covers_all && !step.entails(magnitude < places.limit)) {
    step.approximate(Approximation::kOver, "the digits of a huge int are left open");
    const Symbol open = step.terms().symbol(
        {.name = std::string(kDigitCountSymbol), .arity = 2, .lower = exact + 1});
    count = select(magnitude < places.limit, count, Int(open(std::array{magnitude, Int(radix)})));
  }
  for (std::int64_t digits = exact - 1; digits > 0; --digits) {
    const Int& bound = places.worth[static_cast<std::size_t>(digits)];
    if ((bound <= known.lower.value_or(0)).is_true()) break;
    count = select(magnitude < bound, Int(digits), count);
  }
  return count;
}

/// The digit that stands `place` before the last.
Int digit_at(Step& step, const Int& magnitude, int radix, const Int& place) {
  const Places places = places_of(step.bounds(magnitude), radix);
  const Interval range = step.bounds(place);
  const std::int64_t exact = std::ssize(places.worth);
  const std::int64_t highest = std::clamp<std::int64_t>(range.upper.value_or(exact), 0, exact - 1);
  const auto shifted = [&](std::int64_t by) {
    return floor_div(magnitude, places.worth[static_cast<std::size_t>(by)]);
  };
  Int rest = shifted(highest);
  for (std::int64_t by = highest - 1; by >= 0 && range.contains(by); --by) {
    rest = select(place == by, shifted(by), rest);
  }
  Int digit = floor_mod(rest, radix);
  if (places.covers_all || range.is_at_most(exact - 1)) return digit;
  const Symbol open = step.terms().symbol(
      {.name = std::string(kDigitSymbol), .arity = 3, .lower = 0, .upper = radix - 1});
  return select(place < exact, digit, Int(open(std::array{magnitude, Int(radix), place})));
}

Bool pads_numeral(const Text& text, const Int& letter) {
  if (text.is_bytes()) return is_ascii_space(letter);
  return is_ascii_space(letter) || (letter > kLastAscii && text.is(Property::kSpace, letter));
}

/// Where a numeral starts and ends inside its padding. A blank text starts after it ends.
std::pair<Int, Int> numeral_bounds(Step& step, const Text& text) {
  const auto counts = [&](const Int& at) { return !pads_numeral(text, text[at]); };
  return {first_where(step, 0, text.size(), counts), last_where(step, 0, text.size(), counts) + 1};
}

/// Reads one text in one base.
class IntReader {
 public:
  IntReader(Step& step, const Text& text, int base) : step_(step), text_(text), radix_(base) {}

  std::optional<Int> read() {
    if ((text_.size() == 1).is_true()) return read_one_digit();
    if (radix_ == kDecimalRadix && is_surely_all_digits()) return magnitude();
    const auto [start, end] = numeral_bounds(step_, text_);
    const Bool negative = text_[start] == '-';
    if (!step_.decide(is_well_formed(start + to_int(negative || text_[start] == '+'), end))) {
      return std::nullopt;
    }
    const Int value = magnitude();
    return select(negative, -value, value);
  }

 private:
  /// A longer text that is not bounded has an open value.
  static constexpr std::int64_t kLettersRead = 10;

  /// Negative if the letter is no digit in any base.
  [[nodiscard]] Int worth(const Int& letter) const {
    Int decimal = text_.is_bytes() ? select(is_between(letter, '0', '9'), letter - '0', Int(-1))
                                   : decimal_value(letter, text_.python());
    if (radix_ <= kDecimalRadix) return decimal;
    return select(is_between(letter, 'a', 'z'), letter - 'a' + kDecimalRadix,
                  select(is_between(letter, 'A', 'Z'), letter - 'A' + kDecimalRadix, decimal));
  }
  [[nodiscard]] Bool is_digit(const Int& letter) const {
    const Int digit = worth(letter);
    return digit >= 0 && digit < radix_;
  }

  /// In the words of the tests that usually guard a conversion, so that the path has the answer.
  bool is_surely_all_digits() {
    const auto is_made_of = [&](TextTest test) {
      return step_.entails(text_.size() > 0 && text_.all(test));
    };
    is_all_digits_ =
        is_made_of([&](const Int& letter) { return text_.is(Property::kDecimal, letter); }) ||
        is_made_of([](const Int& letter) { return is_between(letter, '0', '9'); });
    return is_all_digits_;
  }

  std::optional<Int> read_one_digit() {
    if (radix_ == 0) radix_ = kDecimalRadix;
    return step_.decide(is_digit(text_[0])) ? std::optional(worth(text_[0])) : std::nullopt;
  }

  /// Whether [start, end) opens with the likes of `0x`. For base 0, this settles the radix.
  Bool has_prefix(const Int& start, const Int& end) {
    constexpr std::array<std::pair<int, char>, 3> kMarks{{{16, 'x'}, {8, 'o'}, {2, 'b'}}};
    for (const auto& [radix, mark] : kMarks) {
      if (radix_ != radix && radix_ != 0) continue;
      const Int second = text_[start + 1];
      Bool found = start + 2 <= end && worth(text_[start]) == 0 &&
                   (second == mark || second == mark - 'a' + 'A');
      if (radix_ == radix) return found;
      if (step_.decide(found)) {
        radix_ = radix;
        return true;
      }
    }
    return false;
  }

  Bool is_well_formed(const Int& start, const Int& end) {
    const Bool prefixed = has_prefix(start, end);
    Bool zeros_fit = true;
    if (radix_ == 0) {
      radix_ = kDecimalRadix;
      zeros_fit = worth(text_[start]) != 0 ||
                  text_.all([&](const Int& letter) { return worth(letter) <= 0; });
    }
    const Int first = start + 2 * to_int(prefixed);
    const auto fits = [&](const Int& at) {
      const Bool separates = text_[at] == '_' && at + 1 < end && text_[at + 1] != '_';
      return implies(first <= at && at < end,
                     is_digit(text_[at]) || (separates && (prefixed || at > first)));
    };
    return first < end && zeros_fit && throughout(step_, 0, text_.size(), fits);
  }

  /// In a well-formed text, all that is no digit can be skipped, the letter of a prefix too.
  Int magnitude() {
    const std::optional<std::int64_t> bound =
        text_.size().is_constant() ? text_.size().small() : short_bound(step_, text_.size());
    if (bound) {
      check_digit_limit(*bound);
      return magnitude_of_first(*bound);
    }
    step_.approximate(Approximation::kOver, "the value of a long numeral is left open");
    const Int open(step_.fresh(Sort::kInt, "the value of a long numeral"));
    return select(text_.size() <= kLettersRead, magnitude_of_first(kLettersRead), abs(open));
  }

  [[nodiscard]] Int magnitude_of_first(std::int64_t letters) const {
    Int value = 0;
    for (std::int64_t at = 0; at < letters; ++at) {
      step_.budget().tick();
      const Int letter = text_[at];
      value = select(at < text_.size() && (is_all_digits_ ? Bool(true) : is_digit(letter)),
                     value * radix_ + worth(letter), value);
    }
    return value;
  }

  void check_digit_limit(std::int64_t letters) const {
    const std::int64_t limit = digit_limit(step_, letters);
    if (letters <= limit || !has_digit_limit(radix_)) return;
    Int digits = 0;
    for (std::int64_t at = 0; at < letters; ++at) digits = digits + to_int(is_digit(text_[at]));
    if (step_.decide(digits <= limit)) return;
    step_.raise(Error::kValueError,
                "Exceeds the limit ({} digits) for integer string conversion: value has {} digits; "
                "use sys.set_int_max_str_digits() to increase the limit",
                limit, step_.enumerate(digits).immediate());
  }

  Step& step_;
  const Text& text_;
  int radix_;
  bool is_all_digits_ = false;
};

/// The number in a constant text that has only a few ASCII digits, and no zero ahead of them.
std::optional<std::int64_t> short_decimal(const Text& text, int base) {
  constexpr std::size_t kMostDigits = 18;
  const std::u32string* digits = text.letters().packed();
  if ((base != 10 && base != 0) || !digits || digits->empty() || digits->size() > kMostDigits ||
      (digits->size() > 1 && digits->front() == '0'))
    return std::nullopt;
  std::int64_t number = 0;
  for (const char32_t digit : *digits) {
    if (digit < '0' || digit > '9') return std::nullopt;
    number = (number * 10) + (digit - '0');
  }
  return number;
}

}  // namespace

Sequence numeral_of(Step& step, const Int& number, int radix) {
  const Int settled = step.settle(number);
  if (settled.is_constant()) return constant_numeral(step, settled, radix);
  const bool is_natural = step.bounds(number).is_at_least(0);
  const SequenceNode::Numeral numeral{number, radix};
  const Int size = is_natural ? digit_count(step, number, radix)
                              : digit_count(step, abs(number), radix) + to_int(number < 0);
  if (!size.is_constant()) return Sequence(*make_rc<SequenceNode>(numeral, size));
  std::vector<Value> letters;
  for (std::int64_t at = 0; at < size.immediate(); ++at) {
    letters.emplace_back(numeral_letter(step, numeral, size, at));
  }
  return Sequence(std::move(letters));
}

Int numeral_letter(Step& step, const SequenceNode::Numeral& numeral, const Int& size,
                   const Int& index) {
  const auto& [number, radix] = numeral;
  const bool is_natural = step.bounds(number).is_at_least(0);
  const Int digit = digit_at(step, is_natural ? number : abs(number), radix, size - 1 - index);
  Int letter = digit + '0';
  if (radix > kDecimalRadix) {
    letter = select(digit < kDecimalRadix, letter, digit - kDecimalRadix + 'a');
  }
  return is_natural ? letter : select(number < 0 && index == 0, Int('-'), letter);
}

Value trim_numeral(Step& step, const Text& text) {
  const auto [start, end] = numeral_bounds(step, text);
  return text.part(start, max(start, end));
}

std::optional<Int> read_int(Step& step, const Text& text, int base) {
  const auto* numeral = std::get_if<SequenceNode::Numeral>(&text.letters().node().form);
  if (numeral != nullptr && numeral->radix == base) return numeral->number;
  if (const std::optional<std::int64_t> plain = short_decimal(text, base)) return *plain;
  return IntReader(step, text, base).read();
}

}  // namespace everypath
