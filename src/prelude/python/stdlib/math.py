"""The module `math`.

Every function raises under CPython's exact conditions. Where no formula gives its result for
symbolic arguments, the result is left open, within facts that are true of it.
"""

from __future__ import annotations

from _native import (
    constant_fmod,
    constant_frexp,
    constant_nextafter,
    constant_remainder,
    define,
    elementary,
    integer_root,
    is_constant_number,
    open_float,
    open_int,
    pin_if_small,
    select,
    sign_bit,
    unknown,
    unsupported,
)
from runtime.c_math import atan2 as _atan2
from runtime.number_theory import comb as comb
from runtime.number_theory import factorial as factorial
from runtime.number_theory import gcd as gcd
from runtime.number_theory import isqrt as isqrt
from runtime.number_theory import lcm as lcm
from runtime.number_theory import perm as perm
from runtime.numbers import to_real as _real
from runtime.sequences import to_index
from runtime.versions import (
    MATH_HAS_FMA,
    MATH_HAS_IEEE_PREDICATES,
    MATH_HAS_SUMPROD,
    NEXTAFTER_TAKES_STEPS,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__everypath_complete__ = True

pi = 3.141592653589793
e = 2.718281828459045
tau = 2 * pi
inf = 1e999
nan = abs(inf - inf)

_LARGEST = 1.7976931348623157e308
_SMALLEST = 5e-324
_SMALLEST_NORMAL = 2.2250738585072014e-308
_NO_BASE: Any = object()


def _are_constant(*numbers: float) -> bool:
    return all(is_constant_number(number) for number in numbers)


def _check_domain(is_outside: bool) -> None:
    if is_outside:
        raise ValueError("math domain error")


def _elementary(name: str) -> Callable[[Any], float]:
    def function(x: Any, /) -> float:
        return elementary(name, _real(x))

    function.__name__ = function.__qualname__ = name
    return function


acos = _elementary("acos")
acosh = _elementary("acosh")
asin = _elementary("asin")
asinh = _elementary("asinh")
atan = _elementary("atan")
atanh = _elementary("atanh")
cbrt = _elementary("cbrt")
cos = _elementary("cos")
cosh = _elementary("cosh")
erf = _elementary("erf")
erfc = _elementary("erfc")
exp = _elementary("exp")
exp2 = _elementary("exp2")
expm1 = _elementary("expm1")
log1p = _elementary("log1p")
sin = _elementary("sin")
sinh = _elementary("sinh")
sqrt = _elementary("sqrt")
tan = _elementary("tan")
tanh = _elementary("tanh")


# Classes of floats


def isnan(x: Any, /) -> bool:
    number = _real(x)
    return number != number


def isinf(x: Any, /) -> bool:
    return abs(_real(x)) == inf


def isfinite(x: Any, /) -> bool:
    return abs(_real(x)) < inf


def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> bool:
    a, b, relative, absolute = _real(a), _real(b), _real(rel_tol), _real(abs_tol)
    if (relative < 0) | (absolute < 0):
        raise ValueError("tolerances must be non-negative")
    gap = abs(b - a)
    is_near = (gap <= abs(relative * b)) | (gap <= abs(relative * a)) | (gap <= absolute)
    return bool((a == b) | (is_near & (not isinf(a)) & (not isinf(b))))


# Rounding and the parts of a float


def floor(x: Any, /) -> Any:
    return type(x).__floor__(x) if hasattr(type(x), "__floor__") else _real(x).__floor__()


def ceil(x: Any, /) -> Any:
    return type(x).__ceil__(x) if hasattr(type(x), "__ceil__") else _real(x).__ceil__()


def trunc(x: Any, /) -> Any:
    if not hasattr(type(x), "__trunc__"):
        raise TypeError(f"type {type(x).__name__} doesn't define __trunc__ method")
    return type(x).__trunc__(x)


def fabs(x: Any, /) -> float:
    return abs(_real(x))


def copysign(x: Any, y: Any, /) -> float:
    size, sign = fabs(x), _real(y)
    if isnan(sign):
        unsupported("the sign of a NaN is not modelled")
    return float(select(sign_bit(sign), -size, size))


def modf(x: Any, /) -> tuple[float, float]:
    number = _real(x)
    if isnan(number):
        return number, number
    if isinf(number):
        return copysign(0.0, number), number
    whole = copysign(int(number), number)
    return copysign(number - whole, number), whole


def frexp(x: Any, /) -> tuple[float, int]:
    number = _real(x)
    if (number == 0) | (not isfinite(number)):
        return number, 0
    if is_constant_number(number):
        return constant_frexp(number)
    fraction, exponent = open_float("math.frexp()"), open_int("math.frexp()")
    define((fraction >= 0.5) & (fraction < 1) & (exponent >= -1073) & (exponent <= 1024))
    return copysign(fraction, number), exponent


def ldexp(x: Any, i: Any, /) -> float:
    number = _real(x)
    if not isinstance(i, int):
        raise TypeError("Expected an int as second argument to ldexp.")
    if (number == 0) | (not isfinite(number)):
        return number
    exponent = pin_if_small(max(-2200, min(2200, int.__int__(i))), 2200)
    if -1074 <= exponent <= 1023:
        result = number * 2.0**exponent
    elif exponent > 0:
        result = (
            number * 2.0**1023 * 2.0 ** (exponent // 2 - 512) * 2.0 ** (-(-exponent // 2) - 511)
        )
    else:
        # Only the second product can round, unless the result is zero anyway.
        result = number * 2.0 ** max(exponent + 1074, -1074) * _SMALLEST
    if isinf(result):
        raise OverflowError("math range error")
    return float(result)


def nextafter(x: Any, y: Any, /, *, steps: Any = None) -> float:
    start, goal = _real(x), _real(y)
    if steps is not None:
        return _step_toward(start, goal, steps)
    if _are_constant(start, goal):
        return constant_nextafter(start, goal)
    if not (start < goal) | (start > goal):
        return float(select(start == goal, goal, nan))
    result = open_float("math.nextafter()")
    define(((start < result) & (result <= goal)) | ((goal <= result) & (result < start)))
    return result


def _step_toward(start: float, goal: float, steps: Any) -> float:
    if not NEXTAFTER_TAKES_STEPS:
        raise TypeError("math.nextafter() takes no keyword arguments")
    count = to_index(steps)
    if count < 0:
        raise ValueError("steps must be a non-negative integer")
    if count > 1000:
        unsupported("math.nextafter() with so many steps is not modelled")
    for _ in range(count):
        start = nextafter(start, goal)
    return start


def ulp(x: Any, /) -> float:
    size = fabs(x)
    if not isfinite(size):
        return size
    return size - nextafter(size, 0) if size == _LARGEST else nextafter(size, inf) - size


def _rest(name: str, compute: Callable[[float, float], float], x: float, y: float) -> float:
    if isnan(x) | isnan(y):
        return nan
    _check_domain(isinf(x) | (y == 0))
    if _are_constant(x, y):
        return compute(x, y)
    rest = open_float(name)
    define((abs(rest) < abs(y)) & (abs(rest) <= abs(x)))
    return rest


def fmod(x: Any, y: Any, /) -> float:
    dividend = _real(x)
    rest = _rest("math.fmod()", constant_fmod, dividend, _real(y))
    return rest if isnan(rest) else copysign(rest, dividend)


def remainder(x: Any, y: Any, /) -> float:
    return _rest("math.remainder()", constant_remainder, _real(x), _real(y))


# Powers and logarithms


def pow(x: Any, y: Any, /) -> float:
    base, exponent = _real(x), _real(y)
    is_undefined = ((base == 0) & (exponent < 0)) | ((base < 0) & (not exponent.is_integer()))
    _check_domain(isfinite(base) & isfinite(exponent) & is_undefined)
    try:
        return float(base**exponent)
    except OverflowError:
        raise OverflowError("math range error") from None


def _logarithm(name: str, x: Any) -> float:
    if not isinstance(x, int):
        return elementary(name, _real(x))
    _check_domain(x <= 0)
    number = pin_if_small(int.__int__(x), 16)
    if number < 2**1024 - 2**970:
        return elementary(name, float(number))
    if not is_constant_number(number):
        result = open_float(f"math.{name}()")
        define((result > 308) & (result < inf))
        return result
    fraction, exponent = constant_frexp(number / 2 ** number.bit_length())
    return elementary(name, fraction) + elementary(name, 2.0) * (exponent + number.bit_length())


def log(x: Any, base: Any = _NO_BASE, /) -> float:
    natural = _logarithm("log", x)
    return natural if base is _NO_BASE else natural / _logarithm("log", base)


def log2(x: Any, /) -> float:
    return _logarithm("log2", x)


def log10(x: Any, /) -> float:
    return _logarithm("log10", x)


def _in_range(result: float) -> float:
    if isinf(result):
        raise OverflowError("math range error")
    return result


def gamma(x: Any, /) -> float:
    number = _real(x)
    _check_domain((number == -inf) | ((number <= 0) & number.is_integer()))
    if not isfinite(number):
        return number
    if number.is_integer() and number <= 23:
        return float(factorial(pin_if_small(int(number), 23) - 1))
    if is_constant_number(number):
        from runtime.gamma import gamma as compute

        return _in_range(compute(number))
    result = open_float("math.gamma()")
    define((result == result) & ((number < 0) | (result > 0.88)))
    define(isfinite(result) | (number > 171.6) | (abs(number) < 1e-308))
    return _in_range(result)


def lgamma(x: Any, /) -> float:
    number = _real(x)
    _check_domain((number <= 0) & number.is_integer())
    if not isfinite(number):
        return abs(number)
    if (number == 1) | (number == 2):
        return 0.0
    if is_constant_number(number):
        from runtime.gamma import log_gamma

        return _in_range(log_gamma(number))
    result = open_float("math.lgamma()")
    define((result == result) & (isfinite(result) | (number > 2.5e305)))
    return _in_range(result)


# Angles and distances


def degrees(x: Any, /) -> float:
    return _real(x) * (180 / pi)


def radians(x: Any, /) -> float:
    return _real(x) * (pi / 180)


def atan2(y: Any, x: Any, /) -> float:
    return _atan2(_real(y), _real(x))


def hypot(*coordinates: Any) -> float:
    sizes = [fabs(coordinate) for coordinate in coordinates]
    if any(size == inf for size in sizes):
        return inf
    if any(isnan(size) for size in sizes):
        return nan
    if len(sizes) <= 1:
        return sum(sizes, 0.0)
    if _are_constant(*sizes):
        return _exact_length(sizes)
    length = open_float("math.hypot()")
    define(all(length >= size for size in sizes))
    define((length == 0) == all(size == 0 for size in sizes))
    define((length < inf) | any(size > _LARGEST / len(sizes) for size in sizes))
    return length


def _in_smallest_units(number: float) -> int:
    numerator, denominator = number.as_integer_ratio()
    return (numerator << 1074) // denominator


def _exact_length(sizes: list[float]) -> float:
    # Two more bits, and a last one for the rest of the root, make the one rounding correct.
    square = 16 * sum([_in_smallest_units(size) ** 2 for size in sizes])
    root = integer_root(square)
    try:
        return (root | (root * root != square)) / (1 << 1076)
    except OverflowError:
        return inf


def dist(p: Iterable[Any], q: Iterable[Any], /) -> float:
    start, end = tuple(p), tuple(q)
    if len(start) != len(end):
        raise ValueError("both points must have the same number of dimensions")
    return hypot(*[_real(start[at]) - _real(end[at]) for at in range(len(start))])


# Sums and products


def prod(iterable: Iterable[Any], /, *, start: Any = 1) -> Any:
    product = start
    for factor in iterable:
        product = product * factor  # never in place: `start` may be a list
    return product


def fsum(seq: Iterable[Any], /) -> float:
    partials: list[float] = []  # their sum is exact, and each is less than the next one's last bit
    beyond = infinities = 0.0
    for item in seq:
        number = _real(item)
        if isfinite(number):
            partials = _add_exactly(partials, number)
        else:
            partials = []
            beyond += number
            infinities += number if isinf(number) else 0.0
    if isnan(infinities):
        raise ValueError("-inf + inf in fsum")
    if beyond != 0:
        return beyond
    if len(partials) <= 2:
        return sum(partials, 0.0)
    if _are_constant(*partials):
        return sum([_in_smallest_units(partial) for partial in partials]) / (1 << 1074)
    total = open_float("math.fsum()")
    define(not isnan(total))
    return total


def _add_exactly(partials: list[float], number: float) -> list[float]:
    errors = []
    for partial in partials:
        is_larger = abs(number) >= abs(partial)
        larger, smaller = select(is_larger, number, partial), select(is_larger, partial, number)
        number = larger + smaller
        error = smaller - (number - larger)
        if not is_constant_number(error) or error != 0:
            errors.append(error)
    if not isfinite(number):
        raise OverflowError("intermediate overflow in fsum")
    return [*errors, number]


if MATH_HAS_SUMPROD:

    def sumprod(p: Iterable[Any], q: Iterable[Any], /) -> Any:
        left, right = list(p), list(q)
        if len(left) != len(right):
            raise ValueError("Inputs are not the same length")
        total = 0
        for a, b in zip(left, right):
            total = total + a * b
        if type(total) is not float or len(left) == 1:
            return total
        # CPython adds floats with more precision, which shows only where this has had to round.
        factors = [*left, *right]
        are_plain = all([type(each) in (int, float) for each in factors])
        if are_plain and _are_constant(total, *factors) and isfinite(total) and total:
            products = [_in_smallest_units(a) * _in_smallest_units(b) for a, b in zip(left, right)]
            if sum(products) == _in_smallest_units(total) << 1074:
                return total
        return open_float("math.sumprod()")


if MATH_HAS_FMA:

    def fma(x: Any, y: Any, z: Any, /) -> float:
        a, b, c = _real(x), _real(y), _real(z)
        if not (isfinite(a) & isfinite(b)):
            if isnan(a * b + c) & (not (isnan(a) | isnan(b) | isnan(c))):
                raise ValueError("invalid operation in fma")
            return a * b + c
        if not isfinite(c):
            return c
        if not _are_constant(a, b, c):
            unsupported("math.fma() of symbolic floats is not modelled")
        exact = _in_smallest_units(a) * _in_smallest_units(b) + (_in_smallest_units(c) << 1074)
        try:
            return exact / (1 << 2 * 1074) if exact else a * b + c
        except OverflowError:
            raise OverflowError("overflow in fma") from None


if MATH_HAS_IEEE_PREDICATES:

    def isnormal(x: Any, /) -> bool:
        size = fabs(x)
        return (size >= _SMALLEST_NORMAL) & (size < inf)

    def issubnormal(x: Any, /) -> bool:
        size = fabs(x)
        return (size > 0) & (size < _SMALLEST_NORMAL)

    def signbit(x: Any, /) -> bool:
        return copysign(1.0, x) < 0

    def fmax(x: Any, y: Any, /) -> float:
        a, b = _real(x), _real(y)
        return float(select(isnan(b) | (a > b), a, b))

    def fmin(x: Any, y: Any, /) -> float:
        a, b = _real(x), _real(y)
        return float(select(isnan(b) | (a < b), a, b))

    integer = unknown("math.integer is not modelled")
