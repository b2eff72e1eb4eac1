#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

#include "term/bigint.h"
#include "term/evaluation/model.h"
#include "term/folding/binder.h"
#include "term/folding/table.h"
#include "term/store.h"

namespace everypath {

/// Many short rows, some shifting, on both sides of the end of ASCII.
inline const Table& striped_table() {
  static const std::vector<TableRange> rows = [] {
    std::vector<TableRange> made;
    for (std::int32_t row = 0; row < 90; ++row) {
      made.push_back({5 * row - 4, 5 * row - 4 + row % 3, row % 4 + 1, row % 5 == 0});
    }
    return made;
  }();
  static const Table table{"striped", rows, 0, false};
  return table;
}

/// Which operations a random term may have, beyond comparisons and Boolean connectives.
enum class Fragment : std::uint8_t { kDifferences, kLinear, kNonlinear, kBits, kBinders, kFloats };

/// The unknowns of random terms, or their values.
struct Inputs {
  std::vector<Int> integers;
  Bool flag;
  Symbol function;
  /// If set, this stands for the function.
  const Model* function_values = nullptr;

  static Inputs symbolic(TermStore& store) {
    const auto integer = [&](SymbolSpec spec) { return Int(store.symbol(std::move(spec))()); };
    return {{integer({.name = "x"}), integer({.name = "y"}), integer({.name = "n", .lower = 0}),
             integer({.name = "d", .lower = -2, .upper = 5})},
            Bool(store.symbol({.name = "p", .sort = Sort::kBool})()),
            store.symbol({.name = "f", .arity = 1, .lower = -3})};
  }

  [[nodiscard]] Inputs under(const Model& model) const {
    Inputs values{{}, model.evaluate(flag), function, &model};
    for (const Int& integer : integers) values.integers.push_back(model.evaluate(integer));
    return values;
  }

  [[nodiscard]] Model random_model(std::mt19937& random) const {
    const auto between = [&](int low, int high) { return Int(low) + random() % (high - low + 1); };
    Model model;
    model.assign(integers[0], between(-9, 9));
    model.assign(integers[1], between(-9, 9));
    model.assign(integers[2], between(0, 9));
    model.assign(integers[3], between(-2, 5));
    model.assign(flag, Bool(random() % 2 == 0));
    for (int at = -12; at <= 12; ++at) model.assign(function(at), between(-3, 6));
    return model;
  }
};

/// Builds the expression that a seed stands for. On constant inputs nothing but plain arithmetic
/// and loops is done, which gives a value to hold the symbolic term against.
class RandomTerms {
 public:
  RandomTerms(TermStore& store, Inputs inputs, Fragment fragment, unsigned seed)
      : store_(store), inputs_(std::move(inputs)), fragment_(fragment), random_(seed) {}

  Bool condition(int depth) {
    const unsigned kind = depth == 0 ? pick(5) : pick(12);
    if (kind >= 9 && fragment_ == Fragment::kBinders) return quantified(depth - 1);
    if (kind >= 10 && fragment_ == Fragment::kFloats) return float_condition(depth - 1);
    if (kind == 4 && pick(3) == 0) return inputs_.flag;
    if (kind < 6 || kind >= 10) {
      const Int left = integer(depth);
      const Int right = integer(depth);
      return std::array{left == right, left != right, left < right, left <= right}[pick(4)];
    }
    const Bool left = condition(depth - 1);
    const Bool right = condition(depth - 1);
    if (kind == 9) return pick(2) == 0 ? iff(left, right) : select(condition(0), left, right);
    return std::array{left && right, left || right, !left || right}[kind - 6];
  }

  Int integer(int depth) {
    if (depth == 0 || fragment_ == Fragment::kDifferences) return leaf();
    const Int left = integer(depth - 1);
    const Int right = integer(static_cast<int>(pick(depth)));
    const Int factor = constant();
    switch (pick(13)) {
      case 0:
        return left + right;
      case 1:
        return left - right;
      case 2:
        return factor * left + right;
      case 3:
        return floor_div(left, factor);
      case 4:
        return floor_mod(left, factor);
      case 5:
        return select(condition(depth - 1), left, right);
      case 6:
        return std::array{min(left, right), max(left, right), abs(left)}[pick(3)];
      case 7:
        return applied(left);
      case 8:
        return select(condition(depth - 1), factor, Int(1));
      default:
        return special(left, right, depth - 1);
    }
  }

 private:
  unsigned pick(unsigned count) { return random_() % count; }

  Int constant() {
    const Int small = Int(pick(13)) - 4;
    return pick(40) == 0 ? small * INT64_MAX : small;
  }

  Int leaf() {
    if (pick(4) == 0) return constant();
    const Int input = inputs_.integers[pick(static_cast<unsigned>(inputs_.integers.size()))];
    if (pick(8) == 0) return applied(pick(2) == 0 ? input : Int(1));
    return pick(3) == 0 ? input + constant() : input;
  }

  [[nodiscard]] Int applied(const Int& argument) const {
    const Int application(inputs_.function(argument));
    return inputs_.function_values ? inputs_.function_values->evaluate(application) : application;
  }

  Int special(const Int& left, const Int& right, int depth) {
    switch (fragment_) {
      case Fragment::kNonlinear:
        return std::array{left * right, floor_div(left, right), floor_mod(left, right),
                          floor_mod(left * right + left, right),
                          floor_div(left * right, right)}[pick(5)];
      case Fragment::kBits:
        return std::array{bit_and(left, right), bit_or(left, right), bit_xor(left, right),
                          lookup(striped_table(), 20 * left + right)}[pick(4)];
      case Fragment::kBinders:
        return pick(2) == 0 ? summed(depth) : left;
      case Fragment::kFloats: {
        const Float value = real(depth);
        return round_to_int(value, static_cast<Rounding>(pick(4)));
      }
      default:
        return left - 2 * right;
    }
  }

  Float real(int depth) {
    constexpr std::array kValues = {0.0, -0.0, 0.5, -2.5, 3.0, 1e18, 1e308, HUGE_VAL, double{NAN}};
    if (pick(3) == 0) return Float(kValues[pick(kValues.size())]);
    if (depth == 0 || pick(3) == 0) return to_float(integer(depth));
    const Float left = real(depth - 1);
    const Float right = real(depth - 1);
    const Float chosen = select(condition(0), left, right);
    return std::array{left + right, left - right, left * right, left / right,
                      -left,        abs(left),    sqrt(left),   chosen}[pick(8)];
  }

  Bool float_condition(int depth) {
    const Float left = real(depth);
    const Float right = real(depth);
    return std::array{left == right, left < right,      left <= right,
                      is_nan(left),  is_infinite(left), sign_bit(left)}[pick(6)];
  }

  /// A generator for the body of a binder, in which `value` is one more input, and a likely one.
  RandomTerms inside(unsigned seed, const Int& value) {
    Inputs inputs = inputs_;
    inputs.integers.insert(inputs.integers.end(), 2, value);
    return {store_, std::move(inputs), fragment_, seed};
  }

  std::pair<Int, Int> range() {
    const Int low = pick(2) == 0 ? inputs_.integers[3] : Int(0);
    return {low, min(inputs_.integers[pick(static_cast<unsigned>(inputs_.integers.size()))], 9)};
  }

  Int variable() { return store_.bound_variable(static_cast<unsigned>(inputs_.integers.size())); }

  Bool quantified(int depth) {
    const auto [low, high] = range();
    const unsigned seed = pick(1 << 30);
    if (!inputs_.function_values) {
      return for_all(variable(), low, high, inside(seed, variable()).condition(depth));
    }
    Bool all = true;
    for (Int at = low; (at < high).is_true(); at = at + 1)
      all = all && inside(seed, at).condition(depth);
    return all;
  }

  Int summed(int depth) {
    const auto [low, high] = range();
    const unsigned seed = pick(1 << 30);
    if (!inputs_.function_values) {
      return sum_over(variable(), low, high, inside(seed, variable()).integer(depth));
    }
    Int total = 0;
    for (Int at = low; (at < high).is_true(); at = at + 1)
      total = total + inside(seed, at).integer(depth);
    return total;
  }

  TermStore& store_;
  Inputs inputs_;
  Fragment fragment_;
  std::mt19937 random_;
};

}  // namespace everypath
