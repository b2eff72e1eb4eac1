"""The operations that `_pydecimal` does, on constants. That module is large, so it loads late."""

from __future__ import annotations

from _native import define, open_text, pin_if_small, recall, remember, unsupported

from . import blurred, text
from .number import BLURRED, EXACT, Number, of_int
from .rounding import fitted, invalid
from .signals import SIGNALS, signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LARGEST_EXACT_POWER = 1000


def pure_context(context: Any) -> Any:
    from _pydecimal import Context  # type: ignore[attr-defined,unused-ignore]

    limits = context._emin_, context._emax_, context._capitals_, context._clamp_
    return Context(context._prec_, context._rounding_, *limits, [], [])


def pure_number(number: Number, operation: str) -> Any:
    from _pydecimal import Decimal

    if not number.is_constant():
        unsupported(f"{operation}() of a symbolic Decimal is not modelled")
    return Decimal(text.scientific(number, 1))


def by_pure_module(operation: str, context: Any, *operands: Number) -> Any:
    arguments = [pure_number(operand, operation) for operand in operands]
    pure = pure_context(context)
    limit = recall("sys.int_max_str_digits")
    remember("sys.int_max_str_digits", 0)  # that module keeps its digits as text
    try:
        result = getattr(pure, operation)(*arguments)
    finally:
        remember("sys.int_max_str_digits", limit)
    raised = [flag.__name__ for flag, is_set in pure.flags.items() if is_set]
    signal(context, {each: True for each in SIGNALS if each.__name__ in raised})
    return result if isinstance(result, (bool, str)) else text.parse(str(result))


def sqrt(context: Any, number: Number) -> Any:
    if number.kind > BLURRED or number.is_constant():
        return by_pure_module("sqrt", context, number)
    if number.units < 0:
        return invalid(context)
    most = blurred.ceiling_on_grid(blurred.bounds(number)[1], number.exponent)
    root = blurred.rounded_within(context, 0, max(most, 10**-blurred.GRID), number.is_negative)
    define((root.units == 0) == (number.units == 0))
    return root


def power(context: Any, base: Number, exponent: Number, *modulus: Number) -> Any:
    """Compound interest is common, so a small natural power is worked out here."""
    if exponent.kind == EXACT and not exponent.is_constant():
        units = pin_if_small(exponent.units, 12)
        exponent = Number(EXACT, exponent.is_negative, units, exponent.exponent)
    is_natural = exponent.is_constant() and exponent.kind == EXACT and exponent.exponent == 0
    if (
        modulus
        or not is_natural
        or not 0 < exponent.units <= _LARGEST_EXACT_POWER
        or base.kind > BLURRED
    ):
        return by_pure_module("power", context, base, exponent, *modulus)
    count = exponent.units
    is_negative = base.is_negative & (count % 2 == 1)
    if base.is_zero():
        return Number(EXACT, is_negative)
    if base.kind == EXACT:
        return fitted(context, Number(EXACT, is_negative, base.units**count, base.exponent * count))
    low, high = [units**count for units in blurred.bounds(base.with_sign(False))]
    return blurred.rounded(context, low, high, base.exponent * count, of_int(1)).with_sign(
        is_negative
    )


def formatted(context: Any, number: Number, specification: str) -> Any:
    sample = number if number.is_constant() else of_int(1)  # a bad specification fails on any
    written = pure_number(sample, "format").__format__(specification, pure_context(context))
    return written if sample is number else open_text("", "the text of a symbolic Decimal")
