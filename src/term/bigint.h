#pragma once

#include <gmpxx.h>

#include "term/term.h"

namespace everypath {

/// The value of a constant.
mpz_class to_mpz(const Int& constant);
Int from_mpz(mpz_class value);

/// `2 ** exponent`.
Int power_of_two(std::size_t exponent);
/// The number of bits in the magnitude of a constant, as Python's `int.bit_length`.
std::size_t bit_length(const Int& constant);

}  // namespace everypath
