"""The gamma function by Lanczos's approximation, with the 13 terms and the roundings of CPython."""

from __future__ import annotations

from runtime.c_math import INFINITY, PI, cos, exp, log, power, sin

_G = 6.024680040776729583740234375
_LOG_PI = 1.144729885849400174143427351353058711647
# The series as a ratio of polynomials, lowest degree first. The divisor is x(x + 1)...(x + 11).
_DIVIDEND = (
    23531376880.410759688572007674451636754734846804940,
    42919803642.649098768957899047001988850926355848959,
    35711959237.355668049440185451547166705960488635843,
    17921034426.037209699919755754458931112671403265390,
    6039542586.3520280050642916443072979210699388420708,
    1439720407.3117216736632230727949123939715485786772,
    248874557.86205415651146038641322942321632125127801,
    31426415.585400194380614231628318205362874684987640,
    2876370.6289353724412254090516208496135991145378768,
    186056.26539522349504029498971604569928220784236328,
    8071.6720023658162106380029022722506138218516325024,
    210.82427775157934587250973392071336271166969580291,
    2.5066282746310002701649081771338373386264310793408,
)
_DIVISOR = (
    *(0, 39916800, 120543840, 150917976, 105258076, 45995730, 13339535),
    *(2637558, 357423, 32670, 1925, 66, 1),
)


def _series(x: float) -> float:
    above = below = 0.0
    if x < 5:
        for at in range(len(_DIVIDEND) - 1, -1, -1):
            above, below = above * x + _DIVIDEND[at], below * x + _DIVISOR[at]
    else:
        for at in range(len(_DIVIDEND)):
            above, below = above / x + _DIVIDEND[at], below / x + _DIVISOR[at]
    return above / below


def _sin_of_half_turns(x: float) -> float:
    """`sin(pi * x)` of a positive `x`, without the error of a large product."""
    turns = x % 2.0
    quarter = int(2 * turns + 0.5)
    if quarter % 2:
        return (2 - quarter) * cos(PI * (turns - quarter / 2))
    return sin(PI * (1 - turns if quarter == 2 else turns - quarter / 2))


def gamma(x: float) -> float:
    """Of a finite constant that is no pole. It may be infinite."""
    size = abs(x)
    if size < 1e-20:
        return 1 / x
    if size > 200:
        return 0.0 / -_sin_of_half_turns(size) if x < 0 else INFINITY
    shift = _G - 0.5
    base = size + shift
    lost = (base - size) - shift if size > shift else (base - shift) - size
    correction = lost * _G / base
    factors = [power(base, size - 0.5)] if size < 140 else [power(base, size / 2 - 0.25)] * 2
    if x < 0:
        result = -PI / _sin_of_half_turns(size) / size * exp(base) / _series(size)
        result -= correction * result
    else:
        result = _series(size) / exp(base)
        result += correction * result
    for factor in factors:
        result = result / factor if x < 0 else result * factor
    return result


def log_gamma(x: float) -> float:
    """The logarithm of its magnitude."""
    size = abs(x)
    if size < 1e-20:
        return -log(size)
    result = log(_series(size)) - _G
    result += (size - 0.5) * (log(size + _G - 0.5) - 1)
    if x < 0:
        return _LOG_PI - log(abs(_sin_of_half_turns(size))) - log(size) - result
    return result
