"""Which values a `Decimal` input stands for: any, with amounts of money tried first."""

from __future__ import annotations

from _native import concrete, is_constant_number
from runtime.recipes import Recipe, between

from . import blurred
from .number import EXACT, INFINITE, QUIET_NAN, SIGNALING_NAN, Number, of_magnitude

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _cents(cents: int) -> Number:
    return Number(EXACT, cents < 0, cents, -2)


def _not_finite(which: int, is_negative: bool, payload: int) -> Number:
    kind = (QUIET_NAN, INFINITE, SIGNALING_NAN)[concrete(which)]
    return of_magnitude(is_negative, 0 if kind == INFINITE else payload, 0, kind)


def _finite(half_steps: int, zero_is_negative: bool) -> Number:
    """A witness is the simplest number in its place on the grid."""
    if not is_constant_number(half_steps):
        return blurred.at_half_steps(half_steps, zero_is_negative)
    units, exponent = 5 * half_steps, blurred.GRID - 1
    while exponent < 0 and units % 10 == 0:
        units, exponent = units // 10, exponent + 1
    return Number(EXACT, units < 0 or (units == 0 and zero_is_negative), units, exponent)


def recipes(wrap: Callable[[Number], Any]) -> list[Recipe]:
    def recipe(make: Callable[..., Number], *annotations: Any) -> Recipe:
        made = Recipe(lambda *arguments: wrap(make(*arguments)), *annotations)
        return made.written(
            lambda value: f"{{{type(value).__module__}:{type(value).__qualname__}}}('{value}')"
        )

    return [
        recipe(_cents, int),
        recipe(_not_finite, between(0, 2), bool, between(0, None)),
        recipe(_finite, int, bool),
    ]
