"""Functions of C's `math.h`, which give an infinity or a NaN where Python's raise."""

from __future__ import annotations

from _native import (
    constant_atan2,
    constant_hypot,
    define,
    elementary,
    is_constant_number,
    open_float,
    select,
    sign_bit,
)

INFINITY = 1e999
NAN = abs(INFINITY - INFINITY)
PI = 3.141592653589793
LARGEST = 1.7976931348623157e308


def copysign(size: float, sign: float) -> float:
    return float(select(sign_bit(sign), -abs(size), abs(size)))


def divide(dividend: float, divisor: float) -> float:
    return dividend * copysign(INFINITY, divisor) if divisor == 0 else dividend / divisor


def power(base: float, exponent: float) -> float:
    """Of a base that is not negative."""
    try:
        return float(base**exponent)
    except (OverflowError, ZeroDivisionError):
        return INFINITY


def exp(number: float) -> float:
    try:
        return elementary("exp", number)
    except OverflowError:
        return INFINITY


def log(number: float) -> float:
    return -INFINITY if number == 0 else NAN if number < 0 else elementary("log", number)


def cos(angle: float) -> float:
    return NAN if abs(angle) == INFINITY else elementary("cos", angle)


def sin(angle: float) -> float:
    return NAN if abs(angle) == INFINITY else elementary("sin", angle)


def atan2(rise: float, run: float) -> float:
    if is_constant_number(rise) and is_constant_number(run):
        return constant_atan2(rise, run)
    if (rise != rise) | (run != run):
        return NAN
    if is_constant_number(rise) and rise == 0:
        return copysign(PI if sign_bit(run) else 0.0, rise)
    angle = open_float("math.atan2()")
    define((angle >= 0) & (angle <= PI) & ((run <= 0) | (angle <= PI / 2)))
    return copysign(angle, rise)


def hypot(x: float, y: float) -> float:
    x, y = abs(x), abs(y)
    if is_constant_number(x) and is_constant_number(y):
        return constant_hypot(x, y)
    if is_constant_number(y) and y == 0:
        return x
    if (x == INFINITY) | (y == INFINITY):
        return INFINITY
    if (x != x) | (y != y):
        return NAN
    length = open_float("math.hypot()")
    define((length >= x) & (length >= y) & ((length == 0) == ((x == 0) & (y == 0))))
    define((length < INFINITY) | (x > LARGEST / 2) | (y > LARGEST / 2))
    return length
