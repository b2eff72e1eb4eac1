"""The module `cmath`, by Kahan's formulas for branch cuts, whose roundings CPython has too."""

from __future__ import annotations

import math

from _native import elementary, is_constant_number, open_float, special_complex_value
from functions.complex import converted
from runtime.c_math import LARGEST, atan2, copysign, divide, hypot
from runtime.c_math import exp as _unbounded_exp
from runtime.numbers import to_real
from runtime.versions import CMATH_KNOWS_MORE_OF_NANS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Parts = tuple[float, float]

pi, e, tau, inf, nan = math.pi, math.e, math.tau, math.inf, math.nan
infj, nanj = complex(0.0, inf), complex(0.0, nan)

_SMALLEST_NORMAL = 2.2250738585072014e-308
_LARGE = LARGEST / 4
_LOG_LARGE = math.log(_LARGE)
_LOG_2 = math.log(2.0)


def _parts(value: Any) -> Parts:
    number = value if isinstance(value, complex) else converted(value)
    if isinstance(number, complex):
        return complex.__getnewargs__(number)  # type: ignore[attr-defined, no-any-return]
    return to_real(number), 0.0


def _are_finite(x: float, y: float) -> bool:
    return (abs(x) < inf) & (abs(y) < inf)


def _check_domain(is_outside: bool) -> None:
    if is_outside:
        raise ValueError("math domain error")


def _in_range(x: float, y: float) -> Parts:
    if (abs(x) == inf) | (abs(y) == inf):
        raise OverflowError("math range error")
    return x, y


def _special(name: str, x: float, y: float) -> Parts:
    if not (is_constant_number(x) and is_constant_number(y)):
        return open_float(f"cmath.{name}()"), open_float(f"cmath.{name}()")
    real, imag = special_complex_value(name, x, y)
    # Where C99 leaves a sign open, CPython takes the plus.
    if (x != x and name in ("asinh", "atanh")) or (y != y and name == "sinh"):
        real = abs(real)
    if (x != x and name == "cosh") or (y != y and name in ("acos", "cosh")):
        imag = abs(imag)
    return real, imag if abs(y) < inf or name not in ("exp", "tanh") else abs(imag)


def _is_large(x: float, y: float) -> bool:
    return (abs(x) > _LARGE) | (abs(y) > _LARGE)


def _log_of_double(x: float, y: float) -> float:
    """`log(2 * abs(z))` of a large `z`."""
    return math.log(hypot(x / 2, y / 2)) + _LOG_2 * 2


def _sqrt(x: float, y: float) -> Parts:
    if not _are_finite(x, y):
        return _special("sqrt", x, y)
    if (x == 0) & (y == 0):
        return 0.0, y
    if (abs(x) < _SMALLEST_NORMAL) & (abs(y) < _SMALLEST_NORMAL):
        scaled = abs(x) * 2.0**53
        larger = math.sqrt(scaled + hypot(scaled, y * 2.0**53)) * 2.0**-27
    else:
        larger = 2 * math.sqrt(abs(x) / 8 + hypot(x / 8, y / 8))
    smaller = divide(abs(y), 2 * larger)
    return (larger, copysign(smaller, y)) if x >= 0 else (smaller, copysign(larger, y))


def _log(x: float, y: float) -> Parts:
    if not _are_finite(x, y):
        return _special("log", x, y)
    _check_domain((x == 0) & (y == 0))
    if _is_large(x, y):
        size = math.log(hypot(x / 2, y / 2)) + _LOG_2
    elif (abs(x) < _SMALLEST_NORMAL) & (abs(y) < _SMALLEST_NORMAL):
        size = math.log(hypot(x * 2.0**53, y * 2.0**53)) - 53 * _LOG_2
    elif 0.71 <= (radius := hypot(x, y)) <= 1.73:
        larger, smaller = max(abs(x), abs(y)), min(abs(x), abs(y))
        size = math.log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2
    else:
        size = math.log(radius)
    return size, atan2(y, x)


def _exp(x: float, y: float) -> Parts:
    if not _are_finite(x, y):
        _check_domain((abs(y) == inf) & (x > -inf))
        return _special("exp", x, y)
    if x > _LOG_LARGE:
        size = _unbounded_exp(x - 1)
        return _in_range(size * math.cos(y) * e, size * math.sin(y) * e)
    return math.exp(x) * math.cos(y), math.exp(x) * math.sin(y)


def _hyperbolic(name: str, x: float) -> float:
    try:
        return elementary(name, x)
    except OverflowError:
        return inf if name == "cosh" else copysign(inf, x)


def _hyperbolic_pair(name: str, other: str, x: float, y: float) -> Parts:
    if not _are_finite(x, y):
        _check_domain((abs(y) == inf) & (x == x))
        return _special(name, x, y)
    factor = 1.0
    if abs(x) > _LOG_LARGE:
        x, factor = x - copysign(1.0, x), e
    return _in_range(
        math.cos(y) * _hyperbolic(name, x) * factor, math.sin(y) * _hyperbolic(other, x) * factor
    )


def _cosh(x: float, y: float) -> Parts:
    return _hyperbolic_pair("cosh", "sinh", x, y)


def _sinh(x: float, y: float) -> Parts:
    return _hyperbolic_pair("sinh", "cosh", x, y)


def _tanh(x: float, y: float) -> Parts:
    if not _are_finite(x, y):
        _check_domain((abs(y) == inf) & (abs(x) < inf))
        if (x == 0) & (y != y):
            return x if CMATH_KNOWS_MORE_OF_NANS else nan, nan
        return _special("tanh", x, y)
    if abs(x) > _LOG_LARGE:
        return copysign(1.0, x), 4 * math.sin(y) * math.cos(y) * math.exp(-2 * abs(x))
    tanh_x, tan_y, sech_x = math.tanh(x), math.tan(y), 1 / math.cosh(x)
    product = tanh_x * tan_y
    scale = 1 + product * product
    return tanh_x * (1 + tan_y * tan_y) / scale, tan_y / scale * sech_x * sech_x


def _acos(x: float, y: float) -> Parts:
    if not _are_finite(x, y):
        return _special("acos", x, y)
    if _is_large(x, y):
        return atan2(abs(y), x), copysign(_log_of_double(x, y), -y)
    (a, b), (c, d) = _sqrt(1 - x, -y), _sqrt(1 + x, y)
    return 2 * atan2(a, c), math.asinh(c * b - d * a)


def _acosh(x: float, y: float) -> Parts:
    if not _are_finite(x, y):
        if (x == 0) & (y != y):
            return nan, math.pi / 2 if CMATH_KNOWS_MORE_OF_NANS else nan
        return _special("acosh", x, y)
    if _is_large(x, y):
        return _log_of_double(x, y), atan2(y, x)
    (a, b), (c, d) = _sqrt(x - 1, y), _sqrt(x + 1, y)
    return math.asinh(a * c + b * d), 2 * atan2(b, c)


def _asinh(x: float, y: float) -> Parts:
    if not _are_finite(x, y):
        return _special("asinh", x, y)
    if _is_large(x, y):
        return copysign(_log_of_double(x, y), x), atan2(y, abs(x))
    (a, b), (c, d) = _sqrt(1 + y, -x), _sqrt(1 - y, x)
    return math.asinh(a * d - c * b), atan2(y, a * c - b * d)


def _atanh(x: float, y: float) -> Parts:
    if not _are_finite(x, y):
        return _special("atanh", x, y)
    if x < 0:
        real, imag = _atanh(-x, -y)
        return -real, -imag
    if (x > math.sqrt(_LARGE)) | (abs(y) > math.sqrt(_LARGE)):
        radius = hypot(x / 2, y / 2)
        return x / 4 / radius / radius, copysign(pi / 2, y)
    if (x == 1) & (abs(y) < math.sqrt(_SMALLEST_NORMAL)):
        _check_domain(y == 0)
        real = -math.log(math.sqrt(abs(y)) / math.sqrt(hypot(y, 2.0)))
        return real, copysign(atan2(2.0, -abs(y)) / 2, y)
    real = math.log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4
    return real, -atan2(-2 * y, (1 - x) * (1 + x) - y * y) / 2


def _turned(hyperbolic: Callable[[float, float], Parts]) -> Callable[[float, float], Parts]:
    """`f(z * 1j) / 1j`, which makes a circular function of a hyperbolic one."""

    def circular(x: float, y: float) -> Parts:
        real, imag = hyperbolic(-y, x)
        return imag, -real

    return circular


def _log10(x: float, y: float) -> Parts:
    real, imag = _log(x, y)
    return real / math.log(10.0), imag / math.log(10.0)


def _function(name: str, compute: Callable[[float, float], Parts]) -> Callable[[Any], complex]:
    def function(z: Any, /) -> complex:
        return complex(*compute(*_parts(z)))

    function.__name__ = function.__qualname__ = name
    return function


acos = _function("acos", _acos)
acosh = _function("acosh", _acosh)
asin = _function("asin", _turned(_asinh))
asinh = _function("asinh", _asinh)
atan = _function("atan", _turned(_atanh))
atanh = _function("atanh", _atanh)
cos = _function("cos", lambda x, y: _cosh(-y, x))
cosh = _function("cosh", _cosh)
exp = _function("exp", _exp)
log10 = _function("log10", _log10)
sin = _function("sin", _turned(_sinh))
sinh = _function("sinh", _sinh)
sqrt = _function("sqrt", _sqrt)
tan = _function("tan", _turned(_tanh))
tanh = _function("tanh", _tanh)


def log(z: Any, base: Any = ..., /) -> complex:
    natural = complex(*_log(*_parts(z)))
    if base is ...:
        return natural
    parts = _parts(base)
    divisor = (
        complex(-inf, atan2(parts[1], parts[0])) if parts == (0, 0) else complex(*_log(*parts))
    )
    _check_domain(not divisor or parts == (0, 0))
    return natural / divisor


def phase(z: Any, /) -> float:
    x, y = _parts(z)
    return atan2(y, x)


def polar(z: Any, /) -> Parts:
    x, y = _parts(z)
    radius = hypot(x, y)
    if (radius == inf) & _are_finite(x, y):
        raise OverflowError("math range error")
    return radius, atan2(y, x)


def rect(r: Any, phi: Any, /) -> complex:
    radius, angle = to_real(r), to_real(phi)
    _check_domain((abs(angle) == inf) & (radius != 0) & (radius == radius))
    if angle == 0:
        if _are_finite(radius, angle):
            return complex(radius, angle * radius)
        return complex(radius, angle * copysign(1.0, radius) if radius == radius else 0.0)
    if abs(angle) < inf:
        return complex(radius * math.cos(angle), radius * math.sin(angle))
    return 0j if radius == 0 else complex(inf if abs(radius) == inf else nan, nan)


def isfinite(z: Any, /) -> bool:
    return _are_finite(*_parts(z))


def isinf(z: Any, /) -> bool:
    x, y = _parts(z)
    return (abs(x) == inf) | (abs(y) == inf)


def isnan(z: Any, /) -> bool:
    x, y = _parts(z)
    return (x != x) | (y != y)


def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> bool:
    left, right = complex(*_parts(a)), complex(*_parts(b))
    relative, absolute = to_real(rel_tol), to_real(abs_tol)
    if (relative < 0) | (absolute < 0):
        raise ValueError("tolerances must be non-negative")
    if left == right:
        return True
    if isinf(left) | isinf(right):
        return False
    gap, first, second = [hypot(z.real, z.imag) for z in (left - right, left, right)]
    return (gap <= relative * first) | (gap <= relative * second) | (gap <= absolute)
