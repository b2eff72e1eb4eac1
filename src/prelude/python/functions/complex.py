"""`complex`: two floats."""

from __future__ import annotations

from _native import make_instance, select, type_name
from runtime.numbers import to_float
from runtime.versions import COMPLEX_FOLLOWS_C99, COMPLEX_POWER_MULTIPLIES, NUMBERS_HAVE_FROM_NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Parts = tuple[float, float]

_ABSENT: Any = object()
_INFINITY = 1e999
_NAN = abs(_INFINITY - _INFINITY)


def _made_of(parts: Parts, cls: Any = None) -> Any:
    number = make_instance(complex if cls is None else cls)
    number.__everypath_parts__ = parts
    return number


def imaginary(size: float) -> Any:
    """A literal such as `2j`."""
    return _made_of((0.0, size))


def power_of_negative(base: float, exponent: float) -> Any:
    """`base ** exponent`, where that is no real number."""
    return _made_of(_power((base, 0.0), (exponent, 0.0)))


def _operand(value: object) -> Parts | None:
    if isinstance(value, complex):
        return value.__everypath_parts__
    if isinstance(value, float):
        return float.__float__(value), 0.0
    return (int.__float__(value), 0.0) if isinstance(value, int) else None


def _sum(left: Parts, right: Parts) -> Parts:
    return left[0] + right[0], left[1] + right[1]


def _difference(left: Parts, right: Parts) -> Parts:
    return left[0] - right[0], left[1] - right[1]


def _product(left: Parts, right: Parts) -> Parts:
    (a, b), (c, d) = left, right
    result = a * c - b * d, a * d + b * c
    if not _is_lost(result):
        return result
    if _is_infinite(left) or _is_infinite(right):
        (a, b), (c, d) = _direction(left), _direction(right)
    elif _is_infinite((a * c, b * d)) or _is_infinite((a * d, b * c)):
        (a, b), (c, d) = _without_nan(left), _without_nan(right)
    else:
        return result
    return _INFINITY * (a * c - b * d), _INFINITY * (a * d + b * c)


def _is_lost(result: Parts) -> bool:
    """C99 looks for an infinity or a zero behind a result that is two NaNs."""
    return COMPLEX_FOLLOWS_C99 and (result[0] != result[0]) & (result[1] != result[1])


def _is_infinite(parts: Parts) -> bool:
    return (abs(parts[0]) == _INFINITY) | (abs(parts[1]) == _INFINITY)


def _without_nan(parts: Parts) -> Parts:
    return parts[0] if parts[0] == parts[0] else 0.0, parts[1] if parts[1] == parts[1] else 0.0


def _direction(parts: Parts) -> Parts:
    """With 1 for each infinite part and 0 for the other, if there is an infinite one."""
    x, y = _without_nan(parts)
    if not _is_infinite(parts):
        return x, y
    return _unit(x), _unit(y)


def _unit(part: float) -> float:
    return max(-1.0, min(part, 1.0)) * (abs(part) == _INFINITY)


def _unless_recovered(result: Parts, dividend: Parts, divisor: Parts) -> Parts:
    if not _is_lost(result) or _is_infinite(dividend) == _is_infinite(divisor):
        return result
    if any([part != part for part in (divisor if _is_infinite(dividend) else dividend)]):
        return result
    (a, b), (c, d) = _direction(dividend), _direction(divisor)
    scale = _INFINITY if _is_infinite(dividend) else 0.0
    return scale * (a * c + b * d), scale * (b * c - a * d)


def _quotient_of_real(x: float, c: float, d: float) -> Parts:
    if (c == 0) & (d == 0):
        raise ZeroDivisionError("division by zero")
    if abs(c) >= abs(d):
        slope = d / c
        scale = c + d * slope
        result = x / scale, -x * slope / scale
    else:
        slope = c / d if d else _NAN
        scale = c * slope + d
        result = x * slope / scale, -x / scale
    if _is_lost(result) and abs(x) < _INFINITY and _is_infinite((c, d)):
        c, d = _direction((c, d))
        return 0.0 * (x * c), 0.0 * (-x * d)
    return result


def _quotient(left: Parts, right: Parts) -> Parts:
    """Smith's method, whose roundings CPython has too."""
    (a, b), (c, d) = left, right
    if (c == 0) & (d == 0):
        raise ZeroDivisionError("complex division by zero")
    if abs(c) >= abs(d):
        slope = d / c
        scale = c + d * slope
        return _unless_recovered(((a + b * slope) / scale, (b - a * slope) / scale), left, right)
    if abs(d) >= abs(c):
        slope = c / d
        scale = c * slope + d
        return _unless_recovered(((a * slope + b) / scale, (b * slope - a) / scale), left, right)
    return _unless_recovered((_NAN, _NAN), left, right)


def _whole_power(base: Parts, exponent: int) -> Parts:
    result, left = (1.0, 0.0), abs(exponent)
    while left:
        if left % 2:
            result = _product(result, base)
        base, left = _product(base, base), left // 2
    return result if exponent > 0 else _quotient((1.0, 0.0), result)


def _polar_power(base: Parts, exponent: Parts) -> Parts:
    from runtime.c_math import atan2, cos, divide, exp, hypot, log, power, sin

    if (base[0] == 0) & (base[1] == 0):
        if (exponent[1] != 0) | (exponent[0] < 0):
            raise ZeroDivisionError
        return 0.0, 0.0
    radius, angle = hypot(*base), atan2(base[1], base[0])
    size, turn = power(radius, exponent[0]), angle * exponent[0]
    if exponent[1] != 0:
        decay = angle * exponent[1]
        size = size * exp(-decay) if COMPLEX_POWER_MULTIPLIES else divide(size, exp(decay))
        turn += exponent[1] * log(radius)
    if abs(turn) == _INFINITY:  # C reports a domain error, which CPython takes for this one
        raise ZeroDivisionError
    return size * cos(turn), size * sin(turn)


def _power(base: Parts, exponent: Parts) -> Parts:
    try:
        if (exponent[1] == 0) & (abs(exponent[0]) <= 100) and exponent[0].is_integer():
            result = _whole_power(base, int(exponent[0]))
        else:
            result = _polar_power(base, exponent)
    except ZeroDivisionError:
        result = None
    if result is None:
        raise ZeroDivisionError("0.0 to a negative or complex power")
    if (abs(result[0]) == _INFINITY) | (abs(result[1]) == _INFINITY):
        raise OverflowError("complex exponentiation")
    return result


def _operators(
    operate: Callable[[Parts, Parts], Parts], with_real: Any = None, of_real: Any = None
) -> tuple[Any, Any]:
    """The last two are for C99, where a real operand has no imaginary part, not even a zero."""

    def plain(self: complex, other: object, /) -> Any:
        parts = _operand(other)
        if parts is None:
            return NotImplemented
        if COMPLEX_FOLLOWS_C99 and with_real and not isinstance(other, complex):
            return _made_of(with_real(*self.__everypath_parts__, parts[0]))
        return _made_of(operate(self.__everypath_parts__, parts))

    def reflected(self: complex, other: object, /) -> Any:
        parts = _operand(other)
        if parts is None:
            return NotImplemented
        if COMPLEX_FOLLOWS_C99 and of_real and not isinstance(other, complex):
            return _made_of(of_real(parts[0], *self.__everypath_parts__))
        return _made_of(operate(parts, self.__everypath_parts__))

    return plain, reflected


_raise_to, _raise_by = _operators(_power)


def converted(value: Any) -> Any:
    """What its `__complex__` gives, or the value itself if it has none."""
    if not hasattr(type(value), "__complex__"):
        return value
    result = type(value).__complex__(value)
    if not isinstance(result, complex):
        raise TypeError(f"__complex__ returned non-complex (type {type_name(result)})")
    if type(result) is not complex:
        import warnings

        warnings.warn(
            f"__complex__ returned non-complex (type {type_name(result)}).  The ability to return "
            "an instance of a strict subclass of complex is deprecated, and may be removed in a "
            "future version of Python.",
            DeprecationWarning,
            stacklevel=1,
        )
    return result


def _is_number(value: object) -> bool:
    kind = type(value)
    return isinstance(value, complex) or hasattr(kind, "__float__") or hasattr(kind, "__index__")


def _combined(real: Any, imag: Any) -> Parts:
    if isinstance(imag, str):
        raise TypeError("complex() second arg can't be a string")
    real = converted(real)
    if not _is_number(real):
        raise TypeError(
            f"complex() first argument must be a string or a number, not '{type_name(real)}'"
        )
    if imag is not _ABSENT and not _is_number(imag):
        raise TypeError(f"complex() second argument must be a number, not '{type_name(imag)}'")
    a, b = real.__everypath_parts__ if isinstance(real, complex) else (to_float(real), None)
    if imag is _ABSENT:
        return a, 0.0 if b is None else b  # type: ignore[return-value]
    c, d = imag.__everypath_parts__ if isinstance(imag, complex) else (to_float(imag), None)
    return a if d is None else a - d, c if b is None else c + b  # type: ignore[operator, return-value]


class member_descriptor:
    __module__ = "builtins"

    def __init__(self, name: str, place: int) -> None:
        self.__name__, self.__qualname__, self._place = name, "complex." + name, place

    @property
    def __objclass__(self) -> type:
        return complex

    def __get__(self, number: Any, owner: Any = None, /) -> Any:
        return self if number is None else number.__everypath_parts__[self._place]

    def __set__(self, number: Any, value: Any, /) -> None:
        raise AttributeError("readonly attribute")

    def __delete__(self, number: Any, /) -> None:
        raise AttributeError("readonly attribute")


class complex:
    __module__ = "builtins"
    __slots__ = ("__everypath_parts__",)
    __unmodelled__ = ()
    __everypath_made_anew__ = True  # CPython keeps one for each literal
    __everypath_parts__: Parts

    def __new__(cls, real: Any = 0.0, imag: Any = _ABSENT) -> Any:
        if type(real) is complex and imag is _ABSENT and cls is complex:
            return real
        if not isinstance(real, str):
            return _made_of(_combined(real, imag), cls)
        if imag is not _ABSENT:
            raise TypeError("complex() can't take second arg if first is a string")
        from runtime.complex_text import parse

        return _made_of(parse(real), cls)

    if NUMBERS_HAVE_FROM_NUMBER:

        @classmethod
        def from_number(cls, number: Any, /) -> Any:
            if isinstance(number, str):
                raise TypeError("must be real number, not str")
            return complex(number) if cls is complex else cls(complex(number))

    real: Any = member_descriptor("real", 0)
    imag: Any = member_descriptor("imag", 1)

    __add__, __radd__ = _operators(_sum, lambda a, b, x: (a + x, b), lambda x, c, d: (x + c, d))
    __sub__, __rsub__ = _operators(
        _difference, lambda a, b, x: (a - x, b), lambda x, c, d: (x - c, -d)
    )
    __mul__, __rmul__ = _operators(
        _product, lambda a, b, x: (a * x, b * x), lambda x, c, d: (x * c, x * d)
    )
    __truediv__, __rtruediv__ = _operators(
        _quotient, lambda a, b, x: (a / x, b / x), _quotient_of_real
    )

    def __pow__(self, exponent: object, modulus: object = None, /) -> Any:
        if modulus is not None and _operand(exponent) is not None:
            raise ValueError("complex modulo")
        return _raise_to(self, exponent)

    def __rpow__(self, base: object, modulus: object = None, /) -> Any:
        if modulus is not None and _operand(base) is not None:
            raise ValueError("complex modulo")
        return _raise_by(self, base)

    def __neg__(self) -> Any:
        real, imag = self.__everypath_parts__
        return _made_of((-real, -imag))

    def __complex__(self) -> Any:
        return self if type(self) is complex else _made_of(self.__everypath_parts__)

    __pos__ = __complex__

    def conjugate(self) -> Any:
        real, imag = self.__everypath_parts__
        return _made_of((real, -imag))

    def __abs__(self) -> float:
        from runtime.c_math import hypot

        real, imag = self.__everypath_parts__
        size = hypot(real, imag)
        if (size == _INFINITY) & (abs(real) < _INFINITY) & (abs(imag) < _INFINITY):
            raise OverflowError("absolute value too large")
        return size

    def __bool__(self) -> bool:
        real, imag = self.__everypath_parts__
        return (real != 0) | (imag != 0)

    def __eq__(self, other: object, /) -> Any:
        real, imag = self.__everypath_parts__
        if isinstance(other, int):
            return (real == int.__int__(other)) & (imag == 0)
        parts = _operand(other)
        return NotImplemented if parts is None else (real == parts[0]) & (imag == parts[1])

    def __ne__(self, other: object, /) -> Any:
        alike = complex.__eq__(self, other)
        return alike if alike is NotImplemented else not alike

    def __hash__(self) -> int:
        real, imag = [
            hash(part) if part == part else object.__hash__(self)
            for part in self.__everypath_parts__
        ]
        mixed = (real + 1000003 * imag + 2**63) % 2**64 - 2**63
        return int(select(mixed == -1, -2, mixed))

    def __getnewargs__(self) -> Parts:
        return self.__everypath_parts__

    def __repr__(self) -> str:
        from runtime.complex_text import formatted

        return formatted(self.__everypath_parts__, "")

    def __format__(self, format_spec: str, /) -> str:
        from runtime.complex_text import formatted

        if not isinstance(format_spec, str):
            raise TypeError(f"__format__() argument must be str, not {type_name(format_spec)}")
        return formatted(self.__everypath_parts__, format_spec) if format_spec else str(self)
