#pragma once

// Facts about the operations that Z3 is not told the meaning of. Each lemma holds in every model,
// once the fresh variables in it are given suitable values.

#include <cstdint>
#include <span>

#include "term/term.h"

namespace everypath {

/// Signs, order and parity of `&`, from the operands of any bit operator.
Bool bit_lemma(const Term& operation);

/// What a `kForAll` says about one index, which may be outside its range.
Bool instance_at(const Term& quantifier, const Int& index);
/// A `kForAll` that is false has a counterexample.
Bool counterexample_lemma(const Term& quantifier);
/// A `kForAll` or `kSumOver` over an empty range is true, or zero.
Bool empty_range_lemma(const Term& binder);
/// The number of items in the range of a `kForAll` or `kSumOver`; not positive if it is empty.
Int length_of_range(const Term& binder);
/// What a `kForAll` or `kSumOver` is if its range has at most `length` items.
Bool expansion_lemma(const Term& binder, std::int64_t length);

/// A sum without its first item, and without its last. It also has the sign that its items have.
Bool unfolding_lemma(const Term& sum);
/// Two sums of equal items are equal.
Bool equal_items_lemma(const Term& sum, const Term& other);

/// What a `kLookup` gives in the stretch of its table around a constant.
Bool stretch_lemma(const Int& lookup, const Int& constant);
/// Lookups of one key take only the combinations of values that their tables have at some key. So
/// a decimal digit is a digit, without a word about where either is.
Bool joint_values_lemma(std::span<const Int> lookups);

/// An equivalent condition whose quantifiers read `f(k)` where they read only `f(offset + k)` or
/// `f(offset - k)`, as Z3 cannot match the latter against the applications that it knows.
Bool with_plain_indices(const Bool& condition);

}  // namespace everypath
