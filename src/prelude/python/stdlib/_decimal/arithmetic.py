"""The operations that need no `_pydecimal`, by the names that `Context` has for them."""

from __future__ import annotations

from _native import concrete, define, open_int, select, unsupported

from . import blurred
from .number import (
    BLURRED,
    EXACT,
    INFINITE,
    NAN,
    QUIET_NAN,
    Number,
    digit_count,
    of_int,
    of_magnitude,
    power_of_ten,
)
from .rounding import ROUND_FLOOR, fits_precision, fitted, invalid, nan_among
from .signals import (
    Clamped,
    DivisionByZero,
    DivisionImpossible,
    DivisionUndefined,
    InvalidOperation,
    signal,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NEAR = 100  # exponents this close are lined up with no second thought


def _sign(number: Number) -> int:
    return select(number.is_negative, -1, 1) * (not number.is_zero())  # type: ignore[no-any-return]


def lead(left: Number, right: Number) -> int:
    """An int with the sign of `left - right`. Neither is a NaN."""
    if left.kind == INFINITE or right.kind == INFINITE:
        return _sign(left) * (left.kind == INFINITE) - _sign(right) * (right.kind == INFINITE)
    if left.kind == BLURRED or right.kind == BLURRED:
        left, right = blurred.comparable(left), blurred.comparable(right)
    elif abs(left.exponent - right.exponent) > _NEAR and left.is_constant() and right.is_constant():
        if left.units == 0 or right.units == 0:
            return left.units - right.units
        if left.adjusted() != right.adjusted():
            return left.units if left.adjusted() > right.adjusted() else -right.units
    exponent = min(left.exponent, right.exponent)
    difference = left.units_at(exponent) - right.units_at(exponent)
    if left.kind == right.kind == BLURRED:
        return select(difference == 0, left.rank - right.rank, difference)  # type: ignore[no-any-return]
    return difference


def compare(context: Any, left: Number, right: Number) -> Number:
    if nan := nan_among(context, left, right):
        return nan
    difference = lead(left, right)
    return of_int((difference > 0) - (difference < 0))


def plus(context: Any, number: Number) -> Number:
    if number.kind >= INFINITE:
        return nan_among(context, number) or number
    is_negative = number.is_negative if context._rounding_ == ROUND_FLOOR else number.units < 0
    return fitted(
        context, Number(number.kind, is_negative, number.units, number.exponent, number.rank)
    )


def minus(context: Any, number: Number) -> Number:
    return plus(context, number if number.kind >= QUIET_NAN else number.negated())


def absolute(context: Any, number: Number) -> Number:
    return plus(context, number if number.kind >= QUIET_NAN else number.with_sign(False))


def _drawn_near(context: Any, large: Number, small: Number) -> tuple[Number, Number]:
    """Constants with the same rounded sum, whose exponents are no further apart than need be."""
    if large.units == 0:
        return Number(EXACT, large.is_negative, 0, small.exponent), small
    below = min(large.exponent - 1, large.adjusted() - context._prec_ - 2)
    if small.adjusted() < below:
        small = of_magnitude(small.is_negative, int(small.units != 0), below)
    return large, small


def add(context: Any, left: Number, right: Number) -> Number:
    if left.kind >= INFINITE or right.kind >= INFINITE:
        if nan := nan_among(context, left, right):
            return nan
        if left.kind == right.kind and left.is_negative != right.is_negative:
            return invalid(context)
        return left if left.kind == INFINITE else right
    if left.exponent < right.exponent:
        left, right = right, left
    exponent = right.exponent
    if left.exponent - exponent > _NEAR and left.is_constant() and right.is_constant():
        left, right = _drawn_near(context, left, right)
        exponent = right.exponent
    is_blurred = left.kind == BLURRED or right.kind == BLURRED
    total = lead(left, right.negated()) if is_blurred else left.units_at(exponent) + right.units
    signs = left.is_negative + right.is_negative + (context._rounding_ == ROUND_FLOOR)
    exact = Number(EXACT, (total < 0) | ((total == 0) & (signs >= 2)), total, exponent)
    if not is_blurred:
        return fitted(context, exact)
    scale = power_of_ten(left.exponent - exponent)
    low, high = [
        mine * scale + other for mine, other in zip(blurred.bounds(left), blurred.bounds(right))
    ]
    return blurred.rounded(context, low, high, exponent, exact)


def subtract(context: Any, left: Number, right: Number) -> Number:
    return add(context, left, right if right.kind >= QUIET_NAN else right.negated())


def _magnitudes(number: Number) -> tuple[int, int]:
    return blurred.bounds(number.with_sign(False))


def _blurred_product(
    context: Any, low: int, high: int | None, is_zero: bool, is_negative: bool
) -> Number:
    """By the bounds of its magnitude on the grid."""
    magnitude = blurred.rounded_within(context, low, high, False)
    define(select(is_zero, magnitude.units == 0, magnitude.units > 0))
    magnitude.is_negative = False
    return magnitude.with_sign(is_negative)


def multiply(context: Any, left: Number, right: Number) -> Number:
    is_negative = left.is_negative != right.is_negative
    if left.kind >= INFINITE or right.kind >= INFINITE:
        if nan := nan_among(context, left, right):
            return nan
        return (
            invalid(context) if left.is_zero() | right.is_zero() else Number(INFINITE, is_negative)
        )
    exponent = left.exponent + right.exponent
    if left.kind == right.kind == EXACT:
        return fitted(context, Number(EXACT, is_negative, left.units * right.units, exponent))
    low, high = [mine * other for mine, other in zip(_magnitudes(left), _magnitudes(right))]
    low, high = blurred.floor_on_grid(low, exponent), blurred.ceiling_on_grid(high, exponent)
    return _blurred_product(context, low, high, left.is_zero() | right.is_zero(), is_negative)


def _trimmed(number: Number, highest: int) -> Number:
    """Without its last zeros, as far as that exponent."""
    units, exponent = number.units, number.exponent
    while exponent < highest and units % 10 == 0:
        units, exponent = units // 10, exponent + 1
    return Number(EXACT, number.is_negative, units, exponent)


def _places_to_divide_by(divisor: int) -> int | None:
    """How many more places any quotient needs, if there is such a number."""
    for places in range(abs(divisor).bit_length()):
        if 10**places % divisor == 0:
            return places
    return None


def _divide_finite(context: Any, left: Number, right: Number, is_negative: bool) -> Number:
    ideal = left.exponent - right.exponent
    if left.kind == EXACT and right.is_constant():
        places = _places_to_divide_by(right.units)
        if places is not None:
            units = left.units * (10**places // right.units)
            return fitted(
                context, _trimmed(Number(EXACT, is_negative, units, ideal - places), ideal)
            )
        if left.is_constant():
            return _divide_constants(context, left, right, is_negative)
    (least, most), (smallest, largest) = _magnitudes(left), _magnitudes(right)
    low = blurred.floor_on_grid(least, ideal, largest)
    high = blurred.ceiling_on_grid(most, ideal, smallest) if smallest > 0 else None
    return _blurred_product(context, low, high, left.is_zero(), is_negative)


def _divide_constants(context: Any, left: Number, right: Number, is_negative: bool) -> Number:
    ideal = left.exponent - right.exponent
    # A quotient that ends does so within as many places as its divisor has bits.
    for places in (right.units.bit_length(), context._prec_ + digit_count(right.units) + 1):
        quotient, rest = divmod(abs(left.units) * power_of_ten(places), abs(right.units))
        if rest == 0:
            return fitted(
                context, _trimmed(of_magnitude(is_negative, quotient, ideal - places), ideal)
            )
    return fitted(context, of_magnitude(is_negative, 10 * quotient + 1, ideal - places - 1))


def _by_zero(context: Any, left: Number, is_negative: bool) -> Number:
    if left.is_zero():
        return invalid(context, DivisionUndefined)
    signal(context, {DivisionByZero: True})
    return Number(INFINITE, is_negative)


def divide(context: Any, left: Number, right: Number) -> Number:
    is_negative = left.is_negative != right.is_negative
    if left.kind >= INFINITE or right.kind >= INFINITE:
        if nan := nan_among(context, left, right):
            return nan
        if left.kind == INFINITE:
            return invalid(context) if right.kind == INFINITE else Number(INFINITE, is_negative)
        signal(context, {Clamped: True})
        return Number(EXACT, is_negative, 0, context.Etiny())
    if right.is_zero():
        return _by_zero(context, left, is_negative)
    return _divide_finite(context, left, right, is_negative)


def _whole_division(context: Any, left: Number, right: Number) -> tuple[Number, Number] | None:
    """Of finite numbers, before rounding. None if the quotient has too many digits."""
    is_negative = left.is_negative != right.is_negative
    exponent = min(left.exponent, right.exponent)
    if left.is_constant() and right.is_constant():
        gap = left.adjusted() - right.adjusted()
        if left.units == 0 or gap < 0:
            rest = left.units and left.units_at(exponent)
            return Number(EXACT, is_negative), Number(EXACT, left.is_negative, rest, exponent)
        if gap > context._prec_:
            return None
    if right.kind == BLURRED or (left.kind == BLURRED and right.exponent < blurred.GRID):
        quotient = open_int("a quotient of Decimals with any digits")
        define(quotient >= 0)
        limit = blurred.ceiling_on_grid(_magnitudes(right)[1], right.exponent)
        remainder = blurred.within(0, limit, False).with_sign(left.is_negative)
    else:
        quotient, rest = divmod(abs(left.units_at(exponent)), abs(right.units_at(exponent)))
        remainder = of_magnitude(left.is_negative, rest, exponent, left.kind)
    if not fits_precision(context, quotient):
        return None
    return of_magnitude(is_negative, quotient, 0), remainder


def divide_int(context: Any, left: Number, right: Number) -> Number:
    if right.kind == INFINITE and left.kind <= BLURRED:
        return Number(EXACT, left.is_negative != right.is_negative)
    if left.kind >= INFINITE or right.kind >= INFINITE or right.is_zero():
        return divide(context, left, right)
    parts = _whole_division(context, left, right)
    return invalid(context, DivisionImpossible) if parts is None else fitted(context, parts[0])


def remainder(context: Any, left: Number, right: Number) -> Number:
    if nan := nan_among(context, left, right):
        return nan
    if left.kind == INFINITE:
        return invalid(context)
    if right.kind == INFINITE:
        return fitted(context, left)
    if right.is_zero():
        return invalid(context, DivisionUndefined) if left.is_zero() else invalid(context)
    parts = _whole_division(context, left, right)
    return invalid(context, DivisionImpossible) if parts is None else fitted(context, parts[1])


def divide_with_remainder(context: Any, left: Number, right: Number) -> tuple[Number, Number]:
    if right.kind == INFINITE and left.kind <= BLURRED:
        return divide_int(context, left, right), left
    if left.kind <= BLURRED and right.is_zero() and not left.is_zero():
        signal(context, {InvalidOperation: True, DivisionByZero: True})
        return Number(INFINITE, left.is_negative != right.is_negative), NAN
    rest = remainder(context, left, right)
    return divide_int(context, left, right), rest


def _extreme(context: Any, left: Number, right: Number, direction: int) -> Number:
    if left.kind == QUIET_NAN and right.kind < QUIET_NAN:
        return fitted(context, right)
    if right.kind == QUIET_NAN and left.kind < QUIET_NAN:
        return fitted(context, left)
    if nan := nan_among(context, left, right):
        return nan
    difference = lead(left, right)
    if difference == 0:
        difference = right.is_negative - left.is_negative
    if difference == 0:
        # Which of two equal numbers it is shows in the exponent alone.
        if left.kind == BLURRED or right.kind == BLURRED:
            return fitted(context, left if left.kind == BLURRED else right)
        difference = (left.exponent - right.exponent) * select(left.is_negative, -1, 1)
    return fitted(context, left if difference * direction >= 0 else right)


def maximum(context: Any, left: Number, right: Number) -> Number:
    return _extreme(context, left, right, 1)


def minimum(context: Any, left: Number, right: Number) -> Number:
    return _extreme(context, left, right, -1)


def normalize(context: Any, number: Number) -> Number:
    number = nan_among(context, number) or fitted(context, number)
    if number.kind != EXACT:
        return number
    if number.units == 0:
        return Number(EXACT, number.is_negative)
    return _trimmed(number, context.Etop() if context._clamp_ else context._emax_)


def scaleb(context: Any, number: Number, by: Number) -> Number:
    if nan := nan_among(context, number, by):
        return nan
    if by.kind == BLURRED:
        unsupported("the exponent of a Decimal with any digits is not modelled")
    if (
        by.kind != EXACT
        or by.exponent != 0
        or abs(by.units) > 2 * (context._emax_ + context._prec_)
    ):
        return invalid(context)
    if number.kind != EXACT:
        return multiply(context, number, Number(EXACT, False, 1, concrete(by.units)))
    return fitted(
        context,
        Number(EXACT, number.is_negative, number.units, number.exponent + concrete(by.units)),
    )
