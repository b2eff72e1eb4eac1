#pragma once

#include <cstdint>
#include <span>

#include "solver/z3/encoder.h"

namespace everypath {

/// Which quantifiers Z3 sees. Each of the others is an unknown Boolean to it.
enum class Quantifiers : std::uint8_t { kNone, kAxioms, kAll };

struct IntEncoding {
  Quantifiers quantifiers = Quantifiers::kNone;
  /// Whether large tables are spelled out beyond ASCII.
  bool whole_tables = false;
};

/// Represents integers as Z3's integers. What these cannot express (sums over a range, bit
/// operators, conversions from and to floats, most of a large table) becomes an uninterpreted
/// function, so the result is a relaxation: it has every model of the term, and may have more.
class IntEncoder : public Encoder {
 public:
  IntEncoder(const Z3Context& z3, IntEncoding encoding);

  /// What the translation of `term` leaves out and no term can say, such as the bounds of a
  /// symbol; or null. The term was translated just now.
  Z3Expr side_condition(const Term& term);
  /// Whether the translation of `term` has no other models than the term.
  [[nodiscard]] bool is_exact(const Term& term) const;

 private:
  [[nodiscard]] bool looks_inside(const Term& term) const override;
  Z3Expr encode_arithmetic(const Term& term, std::span<const Z3Expr> operands) override;

  [[nodiscard]] Z3Expr number(const Int& constant) const;
  [[nodiscard]] Z3Expr plus(const Z3Expr& left, const Int& constant) const;
  [[nodiscard]] Z3Expr clamped(const Term& term, Z3Expr value) const;
  [[nodiscard]] Z3Expr within_range(const Term& term, const Z3Expr& value) const;
  [[nodiscard]] Z3Expr sum(const Term& term, std::span<const Z3Expr> operands) const;
  [[nodiscard]] Z3Expr division(const Term& term, std::span<const Z3Expr> operands) const;
  [[nodiscard]] Z3Expr bit_operation(Op op, const Z3Expr& left, const Z3Expr& right) const;
  [[nodiscard]] Z3Expr table_rows(const Table& table, std::span<const TableRange> rows,
                                  const Z3Expr& key) const;
  [[nodiscard]] Z3Expr table_lookup(const Term& term, const Z3Expr& key) const;
  [[nodiscard]] Z3Expr quantifier(const Term& term, std::span<const Z3Expr> operands) const;
  /// The function that stands for all sums with the body of `term`, at a range.
  Z3Expr fold(const Term& term, const Z3Expr& low, const Z3Expr& high);
  Z3Expr fold_axioms(const Term& term);

  IntEncoding encoding_;
  Z3Sort integers_;
  /// Numbers the distinct bodies of sums.
  TermMap<std::size_t> fold_numbers_;
};

/// The translation of a variable, or of a symbol applied to constants.
Z3Expr encode_unknown(const Z3Context& z3, const Term& unknown);

}  // namespace everypath
