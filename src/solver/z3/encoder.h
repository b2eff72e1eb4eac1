#pragma once

#include <functional>
#include <span>
#include <string>

#include "solver/knowledge/scoped_map.h"
#include "solver/z3/api.h"
#include "term/inspect.h"

namespace everypath {

/// Gives the bounds that an integer has in every model of a query.
using BoundsOf = std::function<Interval(const Int&)>;

/// Translates terms for Z3. Conditions and floats are translated here; a subclass chooses how
/// integers are represented.
class Encoder {
 public:
  explicit Encoder(const Z3Context& z3);
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  virtual ~Encoder() = default;

  struct Translation {
    Z3Expr expression;
    /// How deep it is, with a division or product counting as many levels.
    unsigned depth = 0;
  };

  /// Throws `Z3Error` on a term so deep that Z3 could not be stopped once it had begun on it.
  Z3Expr encode(const Term& root);
  /// Each symbolic term translated so far, operands first.
  ScopedMap<Translation>& translations() { return translations_; }

 protected:
  /// Whether the operands of the term are translated. If not, it gets none.
  [[nodiscard]] virtual bool looks_inside(const Term& term) const = 0;
  /// Translates an integer, a comparison of integers, a conversion, an unknown or a binder.
  virtual Z3Expr encode_arithmetic(const Term& term, std::span<const Z3Expr> operands) = 0;

  [[nodiscard]] const Z3Context& z3() const { return z3_; }
  [[nodiscard]] Z3Expr nearest_even() const;

 private:
  Z3Expr encode_node(const Term& term, std::span<const Z3Expr> operands);

  const Z3Context& z3_;
  ScopedMap<Translation> translations_;
};

/// The sort of Z3 for terms of this sort, with mathematical integers.
Z3Sort z3_sort(const Z3Context& z3, Sort sort);
/// A name for a variable, or for the symbol of an application, that no other one has.
std::string z3_name(const Term& unknown);
/// An integer constant as a numeral of this sort.
Z3Expr z3_numeral(const Z3Context& z3, const Int& constant, const Z3Sort& sort);

}  // namespace everypath
