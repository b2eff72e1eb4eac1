"""The methods of `int`, beyond its operators."""

from __future__ import annotations

from _native import append_digit, bytes_in, concrete
from runtime.numbers import modular_power
from runtime.sequences import to_count, to_index
from runtime.versions import INT_IGNORES_TRUNC, MINUS_ONE_NEEDS_A_BYTE, SIGNS_ARE_CHECKED_AT_ONCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MISSING: Any = object()
_Bytes = bytes  # a parameter of `from_bytes` hides the name


def construct(source: Any = _MISSING, /, base: Any = _MISSING) -> int:
    if source is _MISSING:
        raise TypeError("int() missing string argument")
    if base is not _MISSING:
        return _parse(source, to_index(base))
    kind = type(source)
    if hasattr(kind, "__int__"):
        result = kind.__int__(source)
        if not isinstance(result, int):
            raise TypeError(f"__int__ returned non-int (type {type(result).__name__})")
        return int.__int__(result)
    if hasattr(kind, "__index__"):
        return to_index(source)
    if not INT_IGNORES_TRUNC and hasattr(kind, "__trunc__"):
        return to_index(kind.__trunc__(source))
    text = source if isinstance(source, (str, bytes)) else bytes_in(source)
    if text is not None:
        return _parse(text, 10)
    raise TypeError(
        "int() argument must be a string, a bytes-like object or a real number, "
        f"not '{kind.__name__}'"
    )


def _parse(text: Any, base: int) -> int:
    from runtime.numerals import parse_int

    if not isinstance(text, (str, bytes)):
        if isinstance(text, bytearray):
            return parse_int(bytes(text), base)
        parse_int("0", base)  # a bad base is reported first
        raise TypeError("int() can't convert non-string with explicit base")
    return parse_int(text, base)


def __int__(self: int, /) -> int:
    return +self


__index__ = __trunc__ = __floor__ = __ceil__ = conjugate = __int__


def is_integer(self: int, /) -> bool:
    return True


def __float__(self: int, /) -> float:
    return float(self)


def __abs__(self: int, /) -> int:
    return abs(self)


def __round__(self: int, ndigits: Any = None, /) -> int:
    return +self if ndigits is None else round(self, to_index(ndigits))


def __divmod__(self: int, other: object, /) -> Any:
    return divmod(self, int.__int__(other)) if isinstance(other, int) else NotImplemented


def __rdivmod__(self: int, other: object, /) -> Any:
    return divmod(int.__int__(other), self) if isinstance(other, int) else NotImplemented


def __pow__(self: int, exponent: Any, modulus: Any, /) -> Any:
    if modulus is None:
        return self.__pow__(exponent)
    if isinstance(exponent, int) and isinstance(modulus, int):
        return modular_power(self, exponent, modulus)
    return NotImplemented


def __getnewargs__(self: int, /) -> tuple[int]:
    return (+self,)


def as_integer_ratio(self: int, /) -> tuple[int, int]:
    return +self, 1


def _is_big_endian(function: str, byteorder: object) -> bool:
    if not isinstance(byteorder, str):
        given = "None" if byteorder is None else type(byteorder).__name__
        raise TypeError(f"{function}() argument 'byteorder' must be str, not {given}")
    if byteorder not in ("little", "big"):
        raise ValueError("byteorder must be either 'little' or 'big'")
    return byteorder == "big"


def to_bytes(
    self: int, /, length: Any = 1, byteorder: Any = "big", *, signed: Any = False
) -> bytes:
    count = to_count(length)
    is_refused_first = SIGNS_ARE_CHECKED_AT_ONCE and count < 0
    is_big_endian = is_refused_first or _is_big_endian("to_bytes", byteorder)
    if count < 0:
        raise ValueError("length argument must be non-negative")
    if not signed and self < 0:
        raise OverflowError("can't convert negative int to unsigned")
    count = concrete(count)
    if MINUS_ONE_NEEDS_A_BYTE and count == 0 and self != 0:
        raise OverflowError("int too big to convert")
    if self >> max(8 * count - bool(signed), 0) not in (0, -1):
        raise OverflowError("int too big to convert")
    digits = [(self >> 8 * at) % 256 for at in range(count)]
    return bytes(digits[::-1] if is_big_endian else digits)


def from_bytes(bytes: Any, byteorder: Any = "big", *, signed: Any = False) -> int:
    is_big_endian = _is_big_endian("from_bytes", byteorder)
    if isinstance(bytes, (int, str)):
        raise TypeError(f"cannot convert '{type(bytes).__name__}' object to bytes")
    digits = _Bytes(bytes)
    number, limit = 0, 1
    for digit in digits if is_big_endian else digits[::-1]:
        number, limit = append_digit(number, 256, digit), 256 * limit
    return number - limit * (2 * number >= limit) if signed else number
