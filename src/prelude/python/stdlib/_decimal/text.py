"""Numbers as text, and text as numbers."""

from __future__ import annotations

from _native import (
    concrete,
    is_constant_number,
    is_short,
    open_int,
    open_text,
    pin_if_small,
    select,
)
from runtime.octets import open_below

from . import blurred
from .number import (
    BLURRED,
    EXACT,
    INFINITE,
    QUIET_NAN,
    SIGNALING_NAN,
    Number,
    digit_count,
    of_magnitude,
)
from .rounding import rescaled

_CHUNK = 4000  # fewer digits than `int` and `str` refuse
_NAMES = {INFINITE: "Infinity", QUIET_NAN: "NaN", SIGNALING_NAN: "sNaN"}
_SPELLINGS = (
    ("infinity", INFINITE),
    ("inf", INFINITE),
    ("nan", QUIET_NAN),
    ("snan", SIGNALING_NAN),
)
_UNKNOWN = "the text of a Decimal with any digits"


def digits_of(magnitude: int) -> str:
    if not is_constant_number(magnitude) or magnitude.bit_length() <= 3 * _CHUNK:
        return str(magnitude)
    high, low = divmod(magnitude, 10**_CHUNK)
    return (digits_of(high) + str(low).zfill(_CHUNK)).lstrip("0")


def _value_of(digits: str) -> int:
    if len(digits) <= _CHUNK:
        return int("0" + digits)
    return _value_of(digits[:-_CHUNK]) * 10**_CHUNK + int(digits[-_CHUNK:])  # type: ignore[no-any-return]


def _fixed_point(magnitude: int, places: int, grouping: str = "") -> str:
    whole, rest = divmod(magnitude, 10**places)
    text = format(whole, grouping) if grouping else digits_of(whole)
    return f"{text}.{digits_of(10**places + rest)[1:]}" if places else text


def scientific(number: Number, capitals: int) -> str:
    if number.kind == BLURRED:
        return open_text("", _UNKNOWN)
    sign, magnitude = "-"[: number.is_negative], abs(number.units)
    if number.kind != EXACT:
        return sign + _NAMES[number.kind] + (digits_of(magnitude) if magnitude else "")
    if number.exponent <= 0 and (number.exponent >= -6 or number.adjusted() >= -6):
        return sign + _fixed_point(magnitude, -number.exponent)
    if not is_constant_number(magnitude):
        return open_text("", "the text of a symbolic Decimal with an exponent")
    mantissa = _fixed_point(magnitude, digit_count(magnitude) - 1)
    return f"{sign}{mantissa}{'eE'[capitals]}{number.adjusted():+}"


def in_fixed_point(number: Number, specification: str, mode: str) -> str | None:
    """By a specification such as `>10,.2f`. None for a rarer one."""
    rest, layout = specification, ">"
    for size in (2, 1):
        if rest[size - 1 : size] in ("<", ">", "^"):
            layout, rest = rest[:size], rest[size:]
            break
    plus = rest[0] if rest.startswith(("+", " ")) else ""
    width, point, precision = rest[rest.startswith(("+", " ", "-")) : -1].partition(".")
    width, grouping = width.removesuffix(","), "," * width.endswith(",")
    is_plain = specification.isascii() and "\0" not in specification and not width.startswith("0")
    has_numbers = (width + "0").isdigit() and (precision.isdigit() or not point)
    if not (is_plain and has_numbers and rest.endswith(("f", "F", "%")) and len(precision) < 4):
        return None
    if precision.startswith("0") and precision != "0":
        return None
    shift = 2 * rest.endswith("%")
    if number.kind > BLURRED:
        return format(
            select(number.is_negative, "-", plus)
            + scientific(number.with_sign(False), 1)
            + "%"[:shift],
            layout + width,
        )
    if number.kind == BLURRED and not point:
        return open_text("", _UNKNOWN)
    places = int(precision) if point else max(-number.exponent - shift, 0)
    magnitude = abs(rescaled(number, -places - shift, mode)[0].units)
    text = select(number.is_negative, "-", plus) + _fixed_point(magnitude, places, grouping)
    return format(text + "%"[:shift], layout + width)


def _are_digits(text: str) -> bool:
    return (text == "") | text.isdecimal()


def _any_number() -> Number | None:
    what = "the Decimal in a long text"
    kind, is_negative = concrete(open_below(5, what)), open_below(2, what) == 1
    if kind == BLURRED:
        return blurred.within(None, None, is_negative)
    if kind == EXACT:
        return None
    return (
        Number(kind, is_negative)
        if kind == INFINITE
        else of_magnitude(is_negative, abs(open_int(what)), 0, kind)
    )


def _special(text: str, is_negative: bool) -> Number | None:
    for spelling, kind in _SPELLINGS:
        head, payload = text[: len(spelling)], text[len(spelling) :]
        is_spelled = len(head) == len(spelling)
        for at, letter in enumerate(spelling):
            is_spelled &= head.startswith((letter, letter.upper()), at)
        if is_spelled & (payload == "" if kind == INFINITE else _are_digits(payload)):
            return of_magnitude(is_negative, _value_of(payload), 0, kind)
    return None


def parse(text: str, is_lenient: bool = False) -> Number | None:
    """None if it is malformed. To be lenient is to allow underscores, and space around it."""
    if not is_short(len(text)):
        # A failure on one of these is sure to be replayed.
        for sample in ("0", "-1", "0.001", "NaN", "Infinity"):
            if text == sample:
                return parse(sample)
        return _any_number()
    if is_lenient:
        text = text.strip().replace("_", "")
    is_negative, text = text.startswith("-"), text[text.startswith(("+", "-")) :]
    mantissa, mark, power = text.replace("E", "e").partition("e")
    whole_digits, _, fraction = mantissa.partition(".")
    power_digits = power[power.startswith(("+", "-")) :]
    has_digits = (whole_digits + fraction).isdecimal() & ((mark == "") | power_digits.isdecimal())
    if not has_digits:
        return _special(text, is_negative)
    shift = _value_of(power_digits)
    exponent = pin_if_small(select(power.startswith("-"), -shift, shift) - len(fraction), 4)
    if not is_constant_number(exponent):
        return _any_number()
    return of_magnitude(is_negative, _value_of(whole_digits + fraction), exponent)
