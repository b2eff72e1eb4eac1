#include "infer/formula_writer.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "infer/vocabulary.h"
#include "term/folding/binder.h"

namespace everypath {
namespace {

constexpr std::size_t kLargestFormula = 200;

class FormulaWriter {
 public:
  explicit FormulaWriter(const Bool& formula) {
    visit_subterms(formula, [&](const Term& part) {
      if (const Meaning* meaning = meaning_of(part)) mentioned_ += meaning->text + " ";
      return true;
    });
  }

  [[nodiscard]] bool has_failed() const { return has_failed_; }

  std::string condition(const Bool& formula) {
    if (formula.is_constant()) return formula.is_true() ? "True" : "False";
    const bool holds = op_of(formula) != Op::kNot;
    const Term& atom = holds ? formula : operands_of(formula)[0];
    const std::span<const Term> parts = operands_of(atom);
    switch (op_of(atom)) {
      case Op::kAnd:
        return connective(holds ? conjuncts_of(formula) : disjuncts_of(formula), holds);
      case Op::kIff:
        return fmt::format("({}) {} ({})", condition(Bool(parts[0])),
                           holds ? "==" : "!=", condition(Bool(parts[1])));
      case Op::kEqual:
        return comparison(Int(parts[0]) - Int(parts[1]), holds ? "==" : "!=", holds ? "==" : "!=");
      case Op::kAtMost:
        return inequality(holds ? Int(parts[0]) - Int(parts[1])
                                : Int(parts[1]) + 1 - Int(parts[0]));
      case Op::kForAll:
        return over_range(holds ? "all" : "any", atom, !holds);
      default:
        return truth(atom, holds);
    }
  }

 private:
  std::string fail() {
    has_failed_ = true;
    return {};
  }

  std::string truth(const Term& quantity, bool holds) {
    if (!meaning_of(quantity)) return fail();
    std::string text = meaning_of(quantity)->text;
    if (holds) return text;
    return text.ends_with(" is None") ? text.insert(text.rfind("None"), "not ") : "not " + text;
  }

  std::string connective(const std::vector<Bool>& operands, bool is_conjunction) {
    std::vector<std::string> texts;
    for (const Bool& operand : operands) texts.push_back(condition(operand));
    return is_conjunction ? fmt::format("{}", fmt::join(texts, " and "))
                          : fmt::format("({})", fmt::join(texts, " or "));
  }

  /// That `excess <= 0`.
  std::string inequality(const Int& excess) {
    const LinearForm form = linear_form(excess);
    const bool reads_better_strict = (form.constant == 1).is_true();
    return reads_better_strict ? comparison(excess - 1, "<", ">") : comparison(excess, "<=", ">=");
  }

  /// Compares `difference` with zero, with no minus sign where that can be helped.
  std::string comparison(const Int& difference, std::string_view sign, std::string_view mirrored) {
    Int left;
    for (const Summand& summand : linear_form(difference).summands) {
      if ((summand.coefficient > 0).is_true()) left = left + summand.coefficient * summand.term;
    }
    if (left.is_constant()) return comparison(-difference, mirrored, sign);
    return fmt::format("{} {} {}", number(left), sign, number(left - difference));
  }

  std::string number(const Int& value) {
    if (value.is_constant()) return value.small() ? std::to_string(*value.small()) : fail();
    LinearForm form = linear_form(value);
    std::ranges::stable_partition(
        form.summands, [](const Summand& each) { return (each.coefficient > 0).is_true(); });
    std::string text;
    const auto append = [&](const Int& sign, const std::string& magnitude) {
      const bool is_negative = (sign < 0).is_true();
      text += (text.empty() ? (is_negative ? "-" : "") : (is_negative ? " - " : " + ")) + magnitude;
    };
    for (const auto& [coefficient, term] : form.summands) {
      const bool is_plain = (coefficient == 1).is_true();
      const std::string scale =
          (abs(coefficient) == 1).is_true() ? "" : number(abs(coefficient)) + " * ";
      append(coefficient, scale + (is_plain ? monomial(term) : factor(term)));
    }
    if ((form.constant != 0).is_true()) append(form.constant, number(abs(form.constant)));
    return text;
  }

  std::string factor(const Term& term) {
    const Op op = op_of(term);
    const std::string text = number(Int(term));
    return op == Op::kSum || op == Op::kDiv || op == Op::kMod ? "(" + text + ")" : text;
  }

  std::string monomial(const Term& term) {
    const std::span<const Term> parts = operands_of(term);
    switch (op_of(term)) {
      case Op::kVariable:
        return bound_.contains(term) ? bound_.at(term) : fail();
      case Op::kProduct: {
        std::vector<std::string> factors;
        for (const Term& part : parts) factors.push_back(factor(part));
        return fmt::format("{}", fmt::join(factors, " * "));
      }
      case Op::kDiv:
      case Op::kMod:
        if (!parts[1].is_constant()) return fail();
        return fmt::format("{} {} {}", factor(parts[0]), op_of(term) == Op::kDiv ? "//" : "%",
                           factor(parts[1]));
      case Op::kSelect:
        return fmt::format("({} if {} else {})", number(Int(parts[1])), condition(Bool(parts[0])),
                           number(Int(parts[2])));
      case Op::kSumOver:
        return total(term);
      default:
        return quantity(term);
    }
  }

  std::string quantity(const Term& term) {
    const Meaning* meaning = meaning_of(term);
    if (!meaning) return fail();
    if (!is_item(term)) return meaning->text;
    const std::string item =
        fmt::format("{}[{}]", meaning->text, number(Int(operands_of(term)[0])));
    return meaning->is_text ? "ord(" + item + ")" : item;
  }

  std::string total(const Term& sum) {
    const std::span<const Term> parts = operands_of(sum);
    const Term& body = parts[1];
    if (!is_item(body) || meaning_of(body)->is_text || !same(operands_of(body)[0], parts[0]))
      return over_range("sum", sum, false);
    const std::string low = same(parts[2], Int()) ? "" : number(Int(parts[2]));
    return fmt::format("sum({}[{}:{}])", meaning_of(body)->text, low, number(Int(parts[3])));
  }

  std::string over_range(std::string_view function, const Term& binder, bool negates) {
    const std::span<const Term> parts = operands_of(binder);
    std::string name = "k";
    while (mentioned_.find(name + " ") != std::string::npos) name += "k";
    mentioned_ += name + " ";
    const Int variable = store_of(binder).fresh_variable();
    bound_.emplace(variable, name);
    const Term body = instantiate(binder, variable);
    const std::string element = body.sort() == Sort::kInt
                                    ? number(Int(body))
                                    : condition(negates ? !Bool(body) : Bool(body));
    const std::string low = same(parts[2], Int()) ? "" : number(Int(parts[2])) + ", ";
    return fmt::format("{}({} for {} in range({}{}))", function, element, name, low,
                       number(Int(parts[3])));
  }

  std::string mentioned_;  // the names that a bound variable must not hide
  TermMap<std::string> bound_;
  bool has_failed_ = false;
};

}  // namespace

std::optional<std::string> write_formula(const Bool& formula) {
  if (size_of(formula) > kLargestFormula) return std::nullopt;
  FormulaWriter writer(formula);
  std::string text = writer.condition(formula);
  return writer.has_failed() ? std::nullopt : std::optional(std::move(text));
}

}  // namespace everypath
