"""The methods of `float`, beyond its operators."""

from __future__ import annotations

from _native import bytes_in, constant_frexp, is_constant_number, open_text, sign_bit
from runtime.numbers import modular_power, to_float
from runtime.octets import to_encodable
from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FRACTION_BITS = 52
_LEAST_EXPONENT = -1022
_HEX_DIGITS = "0123456789abcdef"


def construct(source: Any, /) -> float:
    number = to_float(source)
    if number is not None:
        return number
    text = source if isinstance(source, (str, bytes)) else bytes_in(source)
    if text is not None:
        from runtime.numerals import parse_float

        return parse_float(text)
    raise TypeError(
        f"float() argument must be a string or a real number, not '{type(source).__name__}'"
    )


def from_number(number: Any, /) -> float:
    converted = to_float(number)
    if converted is None:
        raise TypeError(f"must be real number, not {type(number).__name__}")
    return converted


def __float__(self: float, /) -> float:
    return self


conjugate = __float__


def __abs__(self: float, /) -> float:
    return abs(self)


def __round__(self: float, ndigits: Any = None, /) -> Any:
    return round(self) if ndigits is None else round(self, to_index(ndigits))


def _as_operand(other: object) -> float | None:
    if isinstance(other, int):
        return int.__float__(other)
    return float.__float__(other) if isinstance(other, float) else None


def __divmod__(self: float, other: object, /) -> Any:
    divisor = _as_operand(other)
    return NotImplemented if divisor is None else divmod(self, divisor)


def __rdivmod__(self: float, other: object, /) -> Any:
    dividend = _as_operand(other)
    return NotImplemented if dividend is None else divmod(dividend, self)


def __pow__(self: float, exponent: Any, modulus: Any, /) -> Any:
    return self.__pow__(exponent) if modulus is None else modular_power(self, exponent, modulus)


def __getnewargs__(self: float, /) -> tuple[float]:
    return (self,)


def hex(self: float, /) -> str:
    if not is_constant_number(self):
        return open_text("", "float.hex()")
    if self - self != 0:
        return repr(self)
    sign = "-" * sign_bit(self)
    if self == 0:
        return sign + "0x0.0p+0"
    exponent = max(constant_frexp(self)[1] - 1, _LEAST_EXPONENT)
    units = int(abs(self) / 2.0**exponent * 2**_FRACTION_BITS)
    whole, fraction = divmod(units, 2**_FRACTION_BITS)
    return f"{sign}0x{whole}.{fraction:013x}p{exponent:+}"


def _unsigned(text: str) -> str:
    return text[text.startswith(("+", "-")) :]


def _hex_magnitude(numeral: str) -> float:
    if numeral in ("inf", "infinity", "nan"):
        return float(numeral)
    mantissa, mark, scale = numeral.removeprefix("0x").partition("p")
    whole, _, fraction = mantissa.partition(".")
    digits = whole + fraction
    if not digits or digits.strip(_HEX_DIGITS) or (mark and not _unsigned(scale).isdecimal()):
        raise ValueError("invalid hexadecimal floating-point string")
    units = int(digits, 16)
    # Far enough out, every exponent overflows or underflows alike.
    reach = 4 * len(digits) + 1100
    exponent = max(-reach, min(reach, int(scale or "0") - 4 * len(fraction)))
    try:
        return (units << max(exponent, 0)) / (1 << max(-exponent, 0))
    except OverflowError:
        raise OverflowError("hexadecimal value too large to represent as a float") from None


def fromhex(string: Any, /) -> float:
    if not isinstance(string, str):
        raise TypeError("bad argument type for built-in operation")
    if not to_encodable(string).isascii():
        raise ValueError("invalid hexadecimal floating-point string")
    numeral = string.strip(" \t\n\r\v\f").lower()
    magnitude = _hex_magnitude(_unsigned(numeral))
    return -magnitude if numeral.startswith("-") else magnitude


def __getformat__(typestr: str, /) -> str:
    if not isinstance(typestr, str):
        raise TypeError(f"__getformat__() argument must be str, not {type(typestr).__name__}")
    if typestr not in ("double", "float"):
        raise ValueError("__getformat__() argument 1 must be 'double' or 'float'")
    return "IEEE, little-endian"
