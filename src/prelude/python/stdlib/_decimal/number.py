"""What a `Decimal` holds."""

from __future__ import annotations

from _native import is_constant_number, select, unsupported

# The kinds of number. The first two are finite.
EXACT, BLURRED, INFINITE, QUIET_NAN, SIGNALING_NAN = range(5)

_LARGEST_SHIFT = 3_000_000


class Number:
    """`units * 10**exponent`. The kind and the exponent are constants on each path.

    The units have the number's sign, which `is_negative` repeats for the sake of zero. Those of a
    NaN are its payload. `blurred` explains the rank.
    """

    __slots__ = ("exponent", "is_negative", "kind", "rank", "units")

    def __init__(
        self, kind: int, is_negative: bool, units: int = 0, exponent: int = 0, rank: int = 0
    ) -> None:
        self.kind, self.is_negative, self.units = kind, is_negative, units
        self.exponent, self.rank = exponent, rank

    def is_constant(self) -> bool:
        return self.kind != BLURRED and is_constant_number(self.units)

    def is_zero(self) -> bool:
        return self.kind <= BLURRED and self.units == 0

    def with_sign(self, is_negative: bool) -> Number:
        stays = is_negative == self.is_negative
        units, rank = select(stays, self.units, -self.units), select(stays, self.rank, -self.rank)
        return Number(self.kind, is_negative, units, self.exponent, rank)

    def negated(self) -> Number:
        return Number(self.kind, not self.is_negative, -self.units, self.exponent, -self.rank)

    def units_at(self, exponent: int) -> int:
        """At an exponent that is no larger than its own."""
        return self.units * power_of_ten(self.exponent - exponent)

    def adjusted(self) -> int:
        """The exponent of the first digit."""
        return self.exponent + digit_count(self.units) - 1


def of_int(number: int) -> Number:
    return Number(EXACT, number < 0, number)


def of_magnitude(is_negative: bool, magnitude: int, exponent: int, kind: int = EXACT) -> Number:
    return Number(kind, is_negative, select(is_negative, -magnitude, magnitude), exponent)


def power_of_ten(exponent: int) -> int:
    if exponent > _LARGEST_SHIFT:
        unsupported("a Decimal with millions of digits is not modelled")
    return 10**exponent  # type: ignore[no-any-return]


def digit_count(units: int) -> int:
    magnitude = abs(units)
    if not is_constant_number(magnitude):
        return len(str(magnitude))
    count = max(magnitude.bit_length() * 30102999 // 10**8, 1)  # by log10(2), never too many
    while magnitude >= 10**count:
        count += 1
    return count


NAN = Number(QUIET_NAN, False)
