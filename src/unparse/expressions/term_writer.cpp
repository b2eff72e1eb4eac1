// Arithmetic, choices and binders.

#include "unparse/expressions/term_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "term/bigint.h"
#include "term/folding/binder.h"
#include "unparse/expressions/sharing.h"

namespace everypath::unparse {
namespace {

bool is_below_zero(const Int& constant) { return (constant < 0).is_true(); }

/// `min` or `max`, if that is what choosing between the two by `test` comes to.
std::optional<std::string_view> extremum(const Bool& test, const Int& first, const Int& second) {
  if (same(test, first <= second) || same(test, first < second)) return "min";
  if (same(test, first >= second) || same(test, first > second)) return "max";
  return std::nullopt;
}

/// The least integer that is too large for a float.
Int float_overflow() {
  using Limits = std::numeric_limits<double>;
  const mpz_class one = 1;
  return from_mpz((one << Limits::max_exponent) -
                  (one << (Limits::max_exponent - Limits::digits - 1)));
}

}  // namespace

Phrase TermWriter::write(const Term& term) {
  return with_shared_named(term, [&] { return phrase(term); });
}

Phrase TermWriter::write_letter(const Int& code) {
  return with_shared_named(code, [&] { return letter(code); });
}

Phrase TermWriter::write_image(const Int& image, const Int& variable, const std::string& name,
                               bool from_letter, bool to_letter) {
  TermMap<std::string>& variables = from_letter ? letter_locals_ : locals_;
  variables[variable] = name;
  Phrase written = to_letter ? write_letter(image) : write(image);
  variables.erase(variable);
  return written;
}

Phrase TermWriter::with_shared_named(const Term& root, FunctionRef<Phrase()> write_root) {
  constexpr std::size_t kSurelySmall = 8;
  // A guard repeats the operands of what it guards, so few of those may nest.
  constexpr std::size_t kNestingOfGuard = 9;
  if (root.is_constant() || size_of(root) <= kSurelySmall) return write_root();
  const auto dissect = [&](const Term& term) {
    Anatomy<Term> anatomy{.can_be_named = !is_under_binder(term)};
    if (locals_.contains(term)) return anatomy;
    const Op op = op_of(term);
    const bool may_be_guarded = op == Op::kApply || op == Op::kDiv || op == Op::kMod ||
                                op == Op::kLookup || op >= Op::kFloatDivide;
    if (may_be_guarded) anatomy.nesting = kNestingOfGuard;
    for (const Term& operand : operands_of(term)) {
      if (!operand.is_constant()) anatomy.parts.push_back(operand);
    }
    return anatomy;
  };
  const std::vector<Term> shared = choose_named<Term, TermHash, TermSame>(root, dissect);
  std::vector<std::pair<std::string, Phrase>> bindings;
  for (const Term& term : shared) {
    Phrase value = phrase(term);
    locals_[term] = names_.local("_v", names_given_++);
    bindings.emplace_back(locals_[term], std::move(value));
  }
  Phrase result = with_bindings(bindings, write_root());
  for (const Term& term : shared) locals_.erase(term);
  return result;
}

Phrase TermWriter::phrase(const Term& term) {
  if (term.is_constant()) return constant_phrase(term);
  if (term.sort() == Sort::kBool) return condition(term, true);
  if (const auto local = locals_.find(term); local != locals_.end()) return {local->second};
  const std::span<const Term> operands = operands_of(term);
  switch (op_of(term)) {
    case Op::kApply:
      return application(term);
    case Op::kVariable:
      return is_letter(term) ? names_.call("ord", letter(Int(term)).text) : Phrase{"_"};
    case Op::kSelect:
      return selection(term);
    case Op::kSum:
      return sum(linear_form(Int(term)));
    case Op::kProduct:
      return product(term);
    case Op::kDiv:
    case Op::kMod:
      return division(term);
    case Op::kBitAnd:
      return infix(phrase(operands[0]), "&", Level::kBitAnd, phrase(operands[1]));
    case Op::kBitOr:
      return infix(phrase(operands[0]), "|", Level::kBitOr, phrase(operands[1]));
    case Op::kBitXor:
      return infix(phrase(operands[0]), "^", Level::kBitXor, phrase(operands[1]));
    case Op::kLookup:
      return range_of(Int(term)) == Interval{0, 1} ? names_.call("int", looked_up(term).text)
                                                   : looked_up(term);
    case Op::kSumOver:
      return over_range(term, "sum", /*negates_body=*/false);
    default:
      return float_operation(term);
  }
}

Phrase TermWriter::sum(const LinearForm& form) {
  std::vector<Phrase> added;
  std::vector<Phrase> subtracted;
  for (const auto& [coefficient, term] : form.summands) {
    const Int times = abs(coefficient);
    Phrase summand = phrase(term);
    if (!same(times, Int(1))) {
      const Level needed = op_of(term) == Op::kProduct ? Level::kProduct : Level::kUnary;
      summand = {constant_phrase(times).text + " * " + summand.at(needed), Level::kProduct};
    }
    (is_below_zero(coefficient) ? subtracted : added).push_back(std::move(summand));
  }
  std::ranges::sort(added, {}, &Phrase::text);
  std::ranges::sort(subtracted, {}, &Phrase::text);

  Int constant = form.constant;
  if (added.empty() && (subtracted.empty() || (constant > 0).is_true())) {
    added.push_back(constant_phrase(std::exchange(constant, 0)));
  } else if (added.empty()) {
    const Phrase& first = subtracted.front();
    // `-2 * x` needs no parentheses, but `-(x // 2)` does.
    const bool is_scaled =
        first.level == Level::kProduct && first.text.find_first_of("/%") == std::string::npos;
    added.push_back(is_scaled ? Phrase{'-' + first.text, Level::kProduct} : minus(first));
    subtracted.erase(subtracted.begin());
  }
  constexpr std::size_t kMostSubtracted = 20;
  if (subtracted.size() > kMostSubtracted) subtracted = {chain(subtracted, "+", Level::kSum)};
  Phrase total = chain(added, "+", Level::kSum);
  for (const Phrase& part : subtracted) total = infix(total, "-", Level::kSum, part);
  if (same(constant, Int(0))) return total;
  return infix(total, is_below_zero(constant) ? "-" : "+", Level::kSum,
               constant_phrase(abs(constant)));
}

Phrase TermWriter::product(const Term& term) {
  const std::span<const Term> operands = operands_of(term);
  std::vector<Phrase> factors;
  for (auto next = operands.begin(); next != operands.end();) {
    const auto differs = [&](const Term& other) { return !same(other, *next); };
    const auto end = std::find_if(next, operands.end(), differs);
    const Phrase base = phrase(*next);
    factors.push_back(
        end - next == 1
            ? Phrase{base.at(Level::kUnary)}
            : Phrase{fmt::format("{} ** {}", base.at(Level::kAtom), end - next), Level::kPower});
    next = end;
  }
  std::ranges::sort(factors, {}, &Phrase::text);
  return chain(factors, "*", Level::kProduct);
}

Phrase TermWriter::guarded(const Bool& safe, Phrase value, const Phrase& guard,
                           const Phrase& otherwise) {
  if (knowledge_.entails(safe)) return value;
  ++guards_added_;
  return conditional(guard, value, otherwise);
}

Phrase TermWriter::division(const Term& term) {
  const bool is_quotient = op_of(term) == Op::kDiv;
  const Phrase dividend = phrase(operands_of(term)[0]);
  const Phrase divisor = phrase(operands_of(term)[1]);
  return guarded(Int(operands_of(term)[1]) != 0,
                 infix(dividend, is_quotient ? "//" : "%", Level::kProduct, divisor), divisor,
                 is_quotient ? Phrase{"0"} : dividend);
}

Phrase TermWriter::either(const Bool& test, FunctionRef<Phrase()> if_true,
                          FunctionRef<Phrase()> if_false) {
  if (const std::optional<bool> holds = knowledge_.known(test)) {
    return *holds ? if_true() : if_false();
  }
  const auto under = [&](const Bool& fact, FunctionRef<Phrase()> branch) {
    const Knowledge::Assuming assuming(knowledge_, fact);
    return branch();
  };
  const Phrase asked = phrase(test);
  const Phrase first = under(test, if_true);
  return conditional(asked, first, under(!test, if_false));
}

/// `i % n`, for an index that counts from the end if it is negative.
std::optional<Phrase> TermWriter::wrapped_index(const Bool& test, const Int& first,
                                                const Int& second) {
  const Int size = first - second;
  if (!same(test, second < 0) || !has_facet(size, SymbolicInput::Facet::kLength) ||
      !knowledge_.entails(-size <= second && second < size)) {
    return std::nullopt;
  }
  return infix(phrase(second), "%", Level::kProduct, phrase(size));
}

Phrase TermWriter::selection(const Term& term) {
  const std::span<const Term> operands = operands_of(term);
  const Bool test(operands[0]);
  if (term.sort() == Sort::kInt && !knowledge_.known(test)) {
    const Int first(operands[1]);
    const Int second(operands[2]);
    if (same(first, Int(1)) && same(second, Int(0))) return names_.call("int", phrase(test).text);
    if (same(first, Int(0)) && same(second, Int(1))) return names_.call("int", phrase(!test).text);
    if (std::optional<Phrase> index = wrapped_index(test, first, second)) return *index;
    if (same(first, -second) && !first.is_constant()) {
      if (same(term, abs(second))) return names_.call("abs", phrase(second).text);
      if (same(term, abs(first))) return names_.call("abs", phrase(first).text);
    }
    if (const std::optional<std::string_view> function = extremum(test, first, second)) {
      if (knowledge_.entails(first == second || test)) return phrase(first);
      if (knowledge_.entails(first == second || !test)) return phrase(second);
      const Phrase left = phrase(first);
      const Phrase right = phrase(second);
      const bool swaps = first.is_constant() || (!second.is_constant() && right.text < left.text);
      return names_.call(*function,
                         swaps ? right.text + ", " + left.text : left.text + ", " + right.text);
    }
  }
  return either(test, [&] { return phrase(operands[1]); }, [&] { return phrase(operands[2]); });
}

Phrase TermWriter::over_range(const Term& binder, std::string_view function, bool negates_body) {
  const auto element = [&](const Term& body) { return negates_body ? !Bool(body) : body; };
  return names_.call(function, generator(binder, element, /*filters=*/false));
}

Phrase TermWriter::searched(const Term& symbol, const Search& search) {
  if (search.goal == Search::Goal::kFirstMatch) {
    const auto matches = [](const Term& body) -> Term { return !Bool(body); };
    const std::string found = generator(search.misses, matches, /*filters=*/true);
    return names_.call("next", fmt::format("({}), {}", found, phrase(search.otherwise).text));
  }
  // The body is `item != symbol`, with both on one side.
  const auto item = [&](const Term& body) -> Term {
    const Bool equation = !Bool(body);
    const Int gap = Int(operands_of(equation)[0]) - Int(operands_of(equation)[1]);
    return occurs_in(symbol, gap + Int(symbol)) ? Int(symbol) - gap : gap + Int(symbol);
  };
  const std::string items = generator(search.misses, item, /*filters=*/false);
  const std::span<const Term> range = operands_of(search.misses).subspan(2);
  const bool has_items = knowledge_.entails(Int(range[0]) < Int(range[1]));
  return names_.call(search.goal == Search::Goal::kLeast ? "min" : "max",
                     has_items ? items : fmt::format("({}), default=0", items));
}

/// `part for k in range(...)`, or if it filters, `k for k in range(...) if part`.
std::string TermWriter::generator(const Term& binder, FunctionRef<Term(const Term& body)> part,
                                  bool filters) {
  const Int low(operands_of(binder)[2]);
  const Int high(operands_of(binder)[3]);
  std::string bounds = phrase(high).text;
  if (!same(low, Int(0))) bounds = phrase(low).text + ", " + bounds;

  // The names in the body must be known before the variable can avoid them.
  for (const Symbol& symbol : symbols_in(binder)) {
    const auto* origin = static_cast<const SymbolOrigin*>(symbol.spec().origin.get());
    if (origin && origin->place->root().role == Root::Role::kInput) {
      names_.reserve(origin->place->root().name);
    }
  }
  const Int variable = store_of(binder).fresh_variable();
  const std::string name = names_.local("k", binder_depth_++);
  const Knowledge::Assuming in_range(knowledge_, low <= variable && variable < high);
  const Term body = instantiate(binder, variable);
  locals_[variable] = name;
  const Phrase element = write(part(body));
  locals_.erase(variable);
  --binder_depth_;
  const std::string loop = fmt::format("for {} in {}", name, names_.call("range", bounds).text);
  return filters ? fmt::format("{} {} if {}", name, loop, element.at(Level::kOr))
                 : fmt::format("{} {}", element.text, loop);
}

Phrase TermWriter::rounding(const Float& number, Rounding mode) {
  const Phrase operand = phrase(number);
  const auto floor = [&](const Phrase& of) {
    return names_.call("int", infix(of, "//", Level::kProduct, {"1"}).text);
  };
  Phrase rounded = mode == Rounding::kFloor      ? floor(operand)
                   : mode == Rounding::kCeil     ? minus(floor(minus(operand)))
                   : mode == Rounding::kTruncate ? names_.call("int", operand.text)
                                                 : names_.call("round", operand.text);
  if (knowledge_.entails(!is_nan(number)) && knowledge_.entails(!is_infinite(number))) {
    return rounded;
  }
  const Phrase is_finite =
      comparison(names_.call("abs", operand.text), "<", names_.call("float", "'inf'"));
  return guarded(!is_nan(number) && !is_infinite(number), rounded, is_finite, {"0"});
}

Phrase TermWriter::float_operation(const Term& term) {
  const std::span<const Term> operands = operands_of(term);
  if (op_of(term) == Op::kRoundToInt) {
    return rounding(Float(operands[0]), static_cast<Rounding>(Int(operands[1]).immediate()));
  }
  const Phrase first = phrase(operands[0]);
  switch (op_of(term)) {
    case Op::kFloatAdd:
      return infix(first, "+", Level::kSum, phrase(operands[1]));
    case Op::kFloatSubtract:
      return infix(first, "-", Level::kSum, phrase(operands[1]));
    case Op::kFloatMultiply:
      return infix(first, "*", Level::kProduct, phrase(operands[1]));
    case Op::kFloatDivide: {
      const Phrase divisor = phrase(operands[1]);
      const std::string zero = names_.call("str", divisor.text).text;
      const Phrase infinity = names_.call("float", zero + ".replace('0.0', 'inf')");
      return guarded(Float(operands[1]) != Float(0.0), infix(first, "/", Level::kProduct, divisor),
                     divisor, infix(first, "*", Level::kProduct, infinity));
    }
    case Op::kFloatNegate:
      return minus(first);
    case Op::kFloatAbs:
      return names_.call("abs", first.text);
    case Op::kFloatSqrt:
      return guarded(!(Float(operands[0]) < Float(0.0)),
                     call("__import__('math').sqrt", first.text), comparison(first, ">=", {"0"}),
                     names_.call("float", "'nan'"));
    default: {
      // By way of its text, an int that is too large becomes an infinity and raises nothing.
      const Int number(operands[0]);
      const bool fits = knowledge_.entails(-float_overflow() < number && number < float_overflow());
      return names_.call("float", fits ? first.text : names_.call("str", first.text).text);
    }
  }
}

}  // namespace everypath::unparse
