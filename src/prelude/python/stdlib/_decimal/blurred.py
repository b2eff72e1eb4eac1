"""Finite numbers whose exponent and last digits are not known. They over-approximate.

A symbolic exponent would make each operation nonlinear. So an input with any digits, and a
symbolic result that had to be rounded, is known only by its place on a grid of 10**-12: on a
point, or between two. Its units are at 10**-13, and end in 0 or 5 to say which. That settles each
comparison with a point of the grid, and each rounding to fewer places. Two numbers between the
same points are in the order of their ranks.
"""

from __future__ import annotations

from _native import define, open_int, rest_on, select, unsupported

from .number import BLURRED, EXACT, Number, power_of_ten
from .signals import Inexact, Rounded, signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GRID = -12
_WHAT = "an operation on a Decimal with any digits"
_DEFAULT_LIMIT = 999_999
MOST_DIGITS = 4300  # a larger int is past a size limit of CPython


def open_bool() -> bool:
    return open_int(_WHAT) > 0


def at_half_steps(half_steps: int, zero_is_negative: bool) -> Number:
    rank = open_int(_WHAT)
    is_negative = (half_steps < 0) | ((half_steps == 0) & zero_is_negative)
    return Number(
        BLURRED, is_negative, 5 * half_steps, GRID - 1, select(half_steps % 2 == 0, 0, rank)
    )


def within(low: int | None, high: int | None, zero_is_negative: bool) -> Number:
    """Any number from one point of the grid to another."""
    half_steps = open_int(_WHAT)
    define((low is None or half_steps >= 2 * low) & (high is None or half_steps <= 2 * high))
    return at_half_steps(half_steps, zero_is_negative)


def floor_on_grid(units: int, exponent: int, divisor: int = 1) -> int:
    if exponent >= GRID:
        return units * power_of_ten(exponent - GRID) // divisor
    return units // (power_of_ten(GRID - exponent) * divisor)


def ceiling_on_grid(units: int, exponent: int, divisor: int = 1) -> int:
    return -floor_on_grid(-units, exponent, divisor)


def bounds(number: Number) -> tuple[int, int]:
    """The least and the most that the units of a finite number can be."""
    slack = number.units % 10 if number.kind == BLURRED else 0
    return number.units - slack, number.units + slack


def comparable(number: Number) -> Number:
    """A finite number in a form whose units and rank can be compared with a blurred one's."""
    if number.kind == EXACT and number.exponent < GRID:
        low, high = (
            floor_on_grid(number.units, number.exponent),
            ceiling_on_grid(number.units, number.exponent),
        )
        return at_half_steps(low + high, number.is_negative)
    return number


def check_limits(context: Any) -> None:
    if context._emax_ < _DEFAULT_LIMIT or context._emin_ > -_DEFAULT_LIMIT or context._clamp_:
        unsupported("a symbolic Decimal under narrow limits of its exponent is not modelled")


def rounded_within(context: Any, low: int, high: int | None, zero_is_negative: bool) -> Number:
    """What the context can round a number to that lies from one point of the grid to another."""
    check_limits(context)
    rest_on("no Decimal comes near the limits of its exponent")
    # The last digit that is kept is worth at most this share of a number.
    share = power_of_ten(min(context._prec_, MOST_DIGITS) - 1)
    result = within(
        low - abs(low) // share,
        None if high is None else high + abs(high) // share,
        zero_is_negative,
    )
    # Rounding is monotonic, so it passes no point that needs no rounding.
    define((abs(low) >= 10 * share) | (result.units >= 10 * low))
    if high is not None:
        define((abs(high) >= 10 * share) | (result.units <= 10 * high))
    is_inexact = open_bool()
    signal(context, {Inexact: is_inexact, Rounded: is_inexact | open_bool()})
    return result


def rounded(context: Any, low: int, high: int, exponent: int, like: Number) -> Number:
    """The same for bounds at any exponent. The result has the sign of `like`."""
    result = rounded_within(
        context, floor_on_grid(low, exponent), ceiling_on_grid(high, exponent), like.is_negative
    )
    define(((result.units < 0) == (like.units < 0)) & ((result.units > 0) == (like.units > 0)))
    return result
