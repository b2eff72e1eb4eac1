"""Rounding to an exponent, and to the precision and limits of a context."""

from __future__ import annotations

from _native import define, is_constant_number, open_int, unsupported

from . import blurred
from .number import (
    BLURRED,
    EXACT,
    INFINITE,
    NAN,
    QUIET_NAN,
    SIGNALING_NAN,
    Number,
    digit_count,
    of_magnitude,
    power_of_ten,
)
from .signals import (
    Clamped,
    Inexact,
    InvalidOperation,
    Overflow,
    Rounded,
    Subnormal,
    Underflow,
    signal,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ROUND_UP, ROUND_DOWN, ROUND_05UP = "ROUND_UP", "ROUND_DOWN", "ROUND_05UP"
ROUND_CEILING, ROUND_FLOOR = "ROUND_CEILING", "ROUND_FLOOR"
ROUND_HALF_UP, ROUND_HALF_DOWN = "ROUND_HALF_UP", "ROUND_HALF_DOWN"
ROUND_HALF_EVEN = "ROUND_HALF_EVEN"
_HALVES = (ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN)
_MODES = (ROUND_UP, ROUND_DOWN, ROUND_05UP, ROUND_CEILING, ROUND_FLOOR, *_HALVES)


def checked_mode(mode: Any) -> str:
    if not isinstance(mode, str) or mode not in _MODES:
        raise TypeError(f"valid values for rounding are: {', '.join(_MODES)}")
    return _MODES[_MODES.index(mode)]


def invalid(context: Any, condition: type = InvalidOperation) -> Number:
    signal(context, {condition: True})
    return NAN


def _rounds_away(mode: str, is_negative: bool, kept: int, rest: int, unit: int) -> bool:
    if mode in _HALVES:
        tie_break = kept % 2 if mode == ROUND_HALF_EVEN else mode == ROUND_HALF_UP
        return 2 * rest + tie_break > unit
    if mode in (ROUND_CEILING, ROUND_FLOOR):
        return (rest > 0) & (is_negative == (mode == ROUND_FLOOR))
    return (rest > 0) & (kept % 5 == 0 if mode == ROUND_05UP else mode == ROUND_UP)


def rescaled(number: Number, exponent: int, mode: str) -> tuple[Number, bool]:
    """A finite number at that exponent, and whether its value has changed."""
    if number.kind == BLURRED and exponent <= blurred.GRID:
        low, high = [
            units * power_of_ten(blurred.GRID - exponent) // 10 for units in blurred.bounds(number)
        ]
        units = open_int("rounding a Decimal to many places")
        define((units >= low) & (units <= high))
        return Number(EXACT, number.is_negative, units, exponent), (
            low != high
        ) & blurred.open_bool()
    if exponent <= number.exponent:
        units = number.units_at(exponent) if not number.is_constant() or number.units else 0
        return Number(EXACT, number.is_negative, units, exponent), False
    dropped = exponent - number.exponent
    if number.is_constant():
        dropped = min(dropped, digit_count(number.units) + 1)
    unit = power_of_ten(dropped)
    kept, rest = divmod(abs(number.units), unit)
    kept += _rounds_away(mode, number.is_negative, kept, rest, unit)
    return of_magnitude(number.is_negative, kept, exponent), rest != 0


def _overflown(context: Any, is_negative: bool) -> Number:
    signal(context, {Overflow: True, Inexact: True, Rounded: True})
    if _rounds_away(context._rounding_, is_negative, 9, 9, 10):
        return Number(INFINITE, is_negative)
    return of_magnitude(is_negative, power_of_ten(context._prec_) - 1, context.Etop())


def _fitted_constant(context: Any, number: Number) -> Number:
    precision, exponent = context._prec_, number.exponent
    lowest = context._emin_ - precision + 1
    highest = context._emax_ - (precision - 1) * context._clamp_
    if number.units == 0:
        if not lowest <= exponent <= highest:
            signal(context, {Clamped: True})
        return Number(EXACT, number.is_negative, 0, min(max(exponent, lowest), highest))
    adjusted = number.adjusted()
    conditions: dict[Any, bool] = {Subnormal: True} if adjusted < context._emin_ else {}
    if exponent < (least := max(adjusted - precision + 1, lowest)):
        number, is_inexact = rescaled(number, least, context._rounding_)
        if digit_count(number.units) > precision:
            number = Number(EXACT, number.is_negative, number.units // 10, least + 1)
        conditions[Underflow] = is_inexact and adjusted < context._emin_
        conditions |= {Rounded: True, Inexact: is_inexact, Clamped: number.units == 0}
        adjusted = number.adjusted()
    if adjusted > context._emax_:
        return _overflown(context, number.is_negative)
    if number.exponent > highest:
        number = Number(EXACT, number.is_negative, number.units_at(highest), highest)
        conditions[Clamped] = True
    if conditions:
        signal(context, conditions)
    return number


def fits_precision(context: Any, units: int) -> bool:
    if is_constant_number(units):
        return digit_count(units) <= context._prec_  # type: ignore[no-any-return]
    return context._prec_ > blurred.MOST_DIGITS or abs(units) < 10**context._prec_  # type: ignore[no-any-return]


def fitted(context: Any, number: Number) -> Number:
    """The result of an operation, from its exact value."""
    if number.kind == INFINITE:
        return number
    if number.kind >= QUIET_NAN:
        room = min(context._prec_ - context._clamp_, blurred.MOST_DIGITS)
        return of_magnitude(number.is_negative, abs(number.units) % 10**room, 0, number.kind)
    if number.is_constant():
        return _fitted_constant(context, number)
    blurred.check_limits(context)
    if abs(number.exponent) > blurred.MOST_DIGITS:
        unsupported("a symbolic Decimal with a huge exponent is not modelled")
    if number.kind == EXACT and fits_precision(context, number.units):
        return number
    return blurred.rounded(context, *blurred.bounds(number), number.exponent, number)


def nan_among(context: Any, *operands: Number) -> Number | None:
    """The result of an operation on them, if one is a NaN."""
    for kind in (SIGNALING_NAN, QUIET_NAN):
        for operand in operands:
            if operand.kind == kind:
                if kind == SIGNALING_NAN:
                    invalid(context)
                return fitted(context, Number(QUIET_NAN, operand.is_negative, operand.units))
    return None


def _signal_rounding(context: Any, number: Number, exponent: int, is_inexact: bool) -> None:
    if number.kind == BLURRED:
        signal(context, {Inexact: is_inexact, Rounded: is_inexact | blurred.open_bool()})
    elif exponent > number.exponent:
        signal(context, {Inexact: is_inexact, Rounded: number.units != 0})


def quantize(context: Any, number: Number, like: Number, mode: str | None = None) -> Number:
    if number.kind >= INFINITE or like.kind >= INFINITE:
        return nan_among(context, number, like) or (
            number if number.kind == like.kind else invalid(context)
        )
    if like.kind == BLURRED:
        unsupported("the exponent of a Decimal with any digits is not modelled")
    exponent = like.exponent
    if not context.Etiny() <= exponent <= context._emax_:
        return invalid(context)
    if number.exponent - exponent > context._prec_ and number.kind == EXACT and number.units != 0:
        return invalid(context)
    result, is_inexact = rescaled(number, exponent, mode or context._rounding_)
    # A blurred number may only seem to be just past the limit. Far past it, a witness will fail.
    if number.kind == BLURRED and not fits_precision(context, abs(result.units) // 10):
        return invalid(context)
    if not fits_precision(context, result.units):
        return invalid(context)
    if result.is_constant() and result.units != 0 and result.adjusted() > context._emax_:
        return invalid(context)
    result = fitted(context, result)
    _signal_rounding(context, number, exponent, is_inexact)
    return result


def to_integral_value(context: Any, number: Number, mode: str | None = None) -> Number:
    if number.kind >= INFINITE or number.exponent >= 0:
        return nan_among(context, number) or number
    result = rescaled(number, 0, mode or context._rounding_)[0]
    # A blurred multiple of ten may have any exponent that is not negative.
    if number.kind == BLURRED:
        return blurred.at_half_steps(2 * result.units_at(blurred.GRID), result.is_negative)
    return result


def to_integral_exact(context: Any, number: Number, mode: str | None = None) -> Number:
    if number.kind <= BLURRED and number.exponent < 0:
        _signal_rounding(context, number, 0, rescaled(number, 0, ROUND_DOWN)[1])
    return to_integral_value(context, number, mode)
