"""Between numbers and the built-in types."""

from __future__ import annotations

from _native import (
    as_str,
    bits_of_constant_float,
    concrete,
    define,
    is_constant_float,
    open_float,
    open_int,
    open_text,
    payload,
    printed_number,
    select,
    sign_bit,
)
from runtime.sequences import to_count

from . import blurred, text
from .context import MAX_EMAX, MIN_ETINY
from .number import (
    BLURRED,
    EXACT,
    INFINITE,
    QUIET_NAN,
    SIGNALING_NAN,
    Number,
    of_int,
    of_magnitude,
    power_of_ten,
)
from .rounding import invalid, rescaled
from .signals import ConversionSyntax

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_INFINITY = float("inf")
_HASH_MODULUS = 2**61 - 1
_TUPLE_KINDS = {"F": INFINITE, "n": QUIET_NAN, "N": SIGNALING_NAN}


def _near_float(number: float) -> Number:
    """Known by its sign and its size alone, which are also those of the float's `repr`."""
    magnitude = blurred.within(0, None, False)
    facts = (magnitude.units == 0) == (number == 0)
    for digits in (0, 1, 2, 3, 4, 6, 9, 12, 15, 22):
        mark, units = float(10**digits), 10 ** (digits - magnitude.exponent)
        facts &= (magnitude.units < units) == (abs(number) < mark)
        facts &= (magnitude.units > units) == (abs(number) > mark)
    define(facts)
    return magnitude.with_sign(sign_bit(number))


def of_float(number: float) -> Number:
    number = payload(number)
    if number != number:
        return Number(QUIET_NAN, False)
    if abs(number) == _INFINITY:
        return Number(INFINITE, number < 0)
    if not is_constant_float(number):
        return _near_float(number)
    numerator, denominator = abs(number).as_integer_ratio()
    places = denominator.bit_length() - 1
    return of_magnitude(bits_of_constant_float(number) < 0, numerator * 5**places, -places)


def within_limits(context: Any, number: Number) -> Number:
    """A number that no context could hold is invalid."""
    is_extreme = number.kind == EXACT and abs(number.exponent) > MAX_EMAX // 2
    if is_extreme and (number.exponent < MIN_ETINY or number.adjusted() > MAX_EMAX):
        return invalid(context)
    return number


def of_text(context: Any, numeral: str, is_lenient: bool) -> Number:
    printed = printed_number(as_str(numeral))
    if printed is not None:
        return of_float(printed) if isinstance(printed, float) else of_int(printed)
    return text.parse(as_str(numeral), is_lenient) or invalid(context, ConversionSyntax)


def of_tuple(parts: Any) -> Number:
    if len(parts) != 3:
        raise ValueError("argument must be a sequence of length 3")
    sign, digits, exponent = parts
    if not isinstance(sign, int) or to_count(sign) not in (0, 1):
        raise ValueError("sign must be an integer with the value 0 or 1")
    if exponent not in _TUPLE_KINDS if isinstance(exponent, str) else not isinstance(exponent, int):
        raise ValueError("exponent must be an integer, or 'F', 'n' or 'N'")
    if not isinstance(digits, (tuple, list)):
        raise ValueError("coefficient must be a tuple of digits")
    magnitude = 0
    for digit in digits:
        if not isinstance(digit, int) or not 0 <= to_count(digit) <= 9:
            raise ValueError("coefficient must be a tuple of digits")
        magnitude = 10 * magnitude + digit
    if isinstance(exponent, str):
        return of_magnitude(sign == 1, magnitude * (exponent != "F"), 0, _TUPLE_KINDS[exponent])
    return of_magnitude(sign == 1, magnitude, concrete(to_count(exponent)))


def to_tuple(number: Number) -> tuple[int, tuple[int, ...], Any]:
    sign = int(number.is_negative)
    if number.kind == BLURRED:
        what = "the digits of a Decimal with any digits"
        digits = tuple(open_text(b"", what))
        define((len(digits) > 0) & all(digit <= 9 for digit in digits))
        return sign, digits, open_int(what)
    if number.kind >= QUIET_NAN and number.units == 0:
        digits = ()
    else:
        digits = tuple([ord(digit) - 48 for digit in text.digits_of(abs(number.units))])
    return sign, digits, number.exponent if number.kind == EXACT else "FnN"[number.kind - INFINITE]


def check_finite(number: Number, target: str) -> None:
    if number.kind >= QUIET_NAN:
        raise ValueError(f"cannot convert NaN to {target}")
    if number.kind == INFINITE:
        raise OverflowError(f"cannot convert Infinity to {target}")


def to_int(number: Number, mode: str) -> int:
    check_finite(number, "integer")
    return rescaled(number, 0, mode)[0].units


def to_ratio(number: Number) -> tuple[int, int]:
    from math import gcd

    check_finite(number, "integer ratio")
    if number.kind == BLURRED:
        what = "the ratio of a Decimal with any digits"
        numerator, denominator = open_int(what), open_int(what)
        define(
            (denominator > 0)
            & ((numerator > 0) == (number.units > 0))
            & ((numerator < 0) == (number.units < 0))
        )
        return numerator, denominator
    if number.exponent >= 0:
        return number.units_at(0), 1
    common = gcd(number.units, power_of_ten(-number.exponent))
    return number.units // common, power_of_ten(-number.exponent) // common


def to_float(number: Number) -> float:
    if number.kind == SIGNALING_NAN:
        raise ValueError("cannot convert signaling NaN to float")
    if number.kind > BLURRED:
        magnitude = float("inf" if number.kind == INFINITE else "nan")
    elif number.is_constant():
        return float(text.scientific(number, 1))
    elif number.kind == EXACT and -300 < number.exponent <= 0 and abs(number.units) < 10**300:
        magnitude = abs(number.units) / 10**-number.exponent
    else:
        magnitude = open_float("float() of a Decimal with any digits")
        define(magnitude >= 0)
        if number.kind == BLURRED:
            define((magnitude <= 1e300) | (abs(number.units) > 10**300))
    return select(number.is_negative, -magnitude, magnitude)  # type: ignore[no-any-return]


def to_hash(number: Number) -> int:
    """That of the equal int, float or fraction."""
    if number.kind == BLURRED:
        return hash(open_int("the hash of a Decimal with any digits"))
    if number.kind == INFINITE:
        return hash(-_INFINITY if number.is_negative else _INFINITY)
    return hash(number.units * pow(10, number.exponent, _HASH_MODULUS))
