#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "term/evaluation/interval.h"
#include "term/folding/table.h"
#include "term/store.h"
#include "term/term.h"

namespace everypath {

/// The forms that are left after folding, each with its operands.
enum class Op : std::uint8_t {
  kConstant,
  kApply,     ///< the arguments of `symbol_of`; none for a plain symbol
  kVariable,  ///< none; two variables are one if they are the `same`
  kSelect,    ///< condition (never a `kNot`), if true, if false; an Int or a Float

  kSum,      ///< a constant, then a coefficient and a term for each summand; see `linear_form`
  kProduct,  ///< two or more factors, none constant
  kDiv,      ///< dividend, divisor (positive if constant)
  kMod,      ///< dividend, divisor (positive if constant)
  kBitAnd,   ///< left, right
  kBitOr,    ///< left, right
  kBitXor,   ///< left, right
  kLookup,   ///< the key into `table_of`
  kSumOver,  ///< variable, body, low, high

  kNot,          ///< a condition. `a or b` is `not (not a and not b)`; `exists` is alike
  kAnd,          ///< two or more conditions, in the order in which they were given
  kIff,          ///< left, right
  kAtMost,       ///< a term without a constant summand, and the constant that it does not exceed
  kEqual,        ///< a term without a constant summand, and the constant that it equals
  kForAll,       ///< variable, body, low, high
  kForEveryInt,  ///< variable, body

  kFloatAdd,       ///< left, right
  kFloatSubtract,  ///< left, right
  kFloatMultiply,  ///< left, right
  kFloatDivide,    ///< left, right
  kFloatNegate,    ///< a float
  kFloatAbs,       ///< a float
  kFloatSqrt,      ///< a float
  kFloatEqual,     ///< left, right
  kFloatLess,      ///< left, right
  kFloatAtMost,    ///< left, right
  kIsNan,          ///< a float
  kIsInfinite,     ///< a float
  kSignBit,        ///< a float
  kToFloat,        ///< an integer
  kRoundToInt,     ///< a float, and the `Rounding` as an integer
};

/// What a term contains, at any depth. A term's features are a union of these bits.
enum Feature : std::uint8_t {
  kHasQuantifier = 1 << 0,  ///< `kForAll` or `kForEveryInt`
  kHasSumOver = 1 << 1,
  kHasVariable = 1 << 2,  ///< a variable of the store that nothing has bound
  kHasNonlinear = 1 << 3,
  kHasBitOperator = 1 << 4,
  kHasLookup = 1 << 5,
  kHasFloat = 1 << 6,
  kHasSelect = 1 << 7,
};

template <typename T>
using TermMap = std::unordered_map<Term, T, TermHash, TermSame>;
using TermSet = std::unordered_set<Term, TermHash, TermSame>;

Op op_of(const Term& term);
/// Valid for as long as the term lives.
std::span<const Term> operands_of(const Term& term);
/// Of a `kApply`.
const Symbol& symbol_of(const Term& application);
/// Of a `kLookup`.
const Table& table_of(const Term& lookup);
/// Of a term that is not constant.
TermStore& store_of(const Term& term);

unsigned features_of(const Term& term);
inline bool has_quantifier(const Term& term) { return (features_of(term) & kHasQuantifier) != 0; }
inline bool is_binder(Op op) {
  return op == Op::kForAll || op == Op::kForEveryInt || op == Op::kSumOver;
}
/// Whether a model gives the term a value of its own: it is a variable, or a symbol applied to
/// constants.
bool is_unknown(const Term& term);
/// Whether the term is part of a binder's body and mentions the variable of that binder.
bool is_under_binder(const Term& term);
/// The number of nodes if nothing were shared. It saturates at 2^32 - 1.
std::size_t size_of(const Term& term);
/// Bounds of an integer that follow from the bounds of its symbols.
Interval range_of(const Term& integer);
/// Whether `bounds` hold all the values of an integer's range.
inline bool is_within(const Term& integer, const Interval& bounds) {
  return intersection(range_of(integer), bounds) == range_of(integer);
}
/// The condition that a number is in an interval.
inline Bool lies_in(const Int& number, const Interval& bounds) {
  return (bounds.lower ? *bounds.lower <= number : true) &&
         (bounds.upper ? number <= *bounds.upper : true);
}
/// A total order of terms that does not depend on addresses.
bool precedes(const Term& left, const Term& right);

/// `coefficient * term`, with a constant coefficient that is not zero.
struct Summand {
  Int coefficient;
  Int term;
};
/// Any integer as `constant` plus its summands, which are in the order of `precedes`.
struct LinearForm {
  Int constant;
  std::vector<Summand> summands;
};
LinearForm linear_form(const Int& integer);

/// The operands of a conjunction, or else the condition alone.
std::vector<Bool> conjuncts_of(const Bool& condition);
/// The alternatives of a disjunction, or else the condition alone.
std::vector<Bool> disjuncts_of(const Bool& condition);

/// Calls `enter` once for each distinct symbolic subterm, left to right, a term before its
/// operands. Where `enter` returns false the operands are skipped.
void visit_subterms(std::span<const Term> roots, const std::function<bool(const Term&)>& enter);
inline void visit_subterms(const Term& root, const std::function<bool(const Term&)>& enter) {
  visit_subterms(std::span(&root, 1), enter);
}
/// In order of first occurrence.
std::vector<Symbol> symbols_in(const Term& term);
/// Whether `part`, which is not constant, occurs in `whole`.
bool occurs_in(const Term& part, const Term& whole);

/// The term in prefix notation, cut short if it is large; for tests and debugging.
std::string debug_string(const Term& term);

}  // namespace everypath
