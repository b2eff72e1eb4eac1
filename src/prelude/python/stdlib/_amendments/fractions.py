"""A symbolic fraction is not reduced until its numerator or denominator is read.

A greatest common divisor has no formula, and neither arithmetic nor comparison needs one.
"""

from __future__ import annotations

from fractions import Fraction
from math import gcd

from _native import is_constant_number, parameters, select

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_LARGEST_FACTORED = 10**8
_Fraction: Any = Fraction
_numerator_slot, _denominator_slot = _Fraction._numerator, _Fraction._denominator
_construct = _Fraction.__new__


def _terms(value: Any) -> tuple[int, int]:
    """Of an int or a fraction, as they are kept. The denominator is positive."""
    if type(value) is int:
        return value, 1
    return _numerator_slot.__get__(value), _denominator_slot.__get__(value)


def _are_constant(numerator: int, denominator: int) -> bool:
    return is_constant_number(numerator) and is_constant_number(denominator)


def _lowest_terms(fraction: Any) -> tuple[int, int]:
    numerator, denominator = _terms(fraction)
    if type(numerator) is not int or _are_constant(numerator, denominator):
        return numerator, denominator
    if not is_constant_number(denominator) or denominator > _LARGEST_FACTORED:
        common = gcd(numerator, denominator)
        return numerator // common, denominator // common
    rest, factor = denominator, 2
    while rest > 1:
        while rest % factor:
            factor = rest if factor * factor > rest else factor + 1
        rest //= factor
        divides = numerator % factor == 0
        numerator = select(divides, numerator // factor, numerator)
        denominator = select(divides, denominator // factor, denominator)
    return numerator, denominator


def _new(cls: type, numerator: Any = 0, denominator: Any = None, **options: Any) -> Any:
    are_ints = type(numerator) is int is type(denominator)
    if not are_ints or _are_constant(numerator, denominator) or denominator == 0:
        return _construct(cls, numerator, denominator, **options)
    made: Any = object.__new__(cls)
    made._numerator = select(denominator < 0, -numerator, numerator)
    made._denominator = abs(denominator)
    return made


def _amend(name: str, formula: Callable[..., Any]) -> None:
    """`formula` takes the terms of the operands, where one of them is symbolic."""
    real, count = getattr(Fraction, name), len(parameters(formula) or ())

    def method(*operands: Any, **keywords: Any) -> Any:
        if not keywords and 2 * len(operands) == count:
            terms = [
                term for each in operands if type(each) in (int, Fraction) for term in _terms(each)
            ]
            is_plain = len(terms) == 2 * len(operands) and all(
                [type(term) is int for term in terms]
            )
            if is_plain and not all([is_constant_number(term) for term in terms]):
                return formula(*terms)
        return real(*operands, **keywords)

    method.__name__, method.__doc__ = name, real.__doc__
    setattr(Fraction, name, method)


def _sum(a: int, b: int, c: int, d: int) -> Fraction:
    common = gcd(b, d) if _are_constant(b, d) else 1
    return Fraction(a * (d // common) + c * (b // common), b // common * d)


def _remainder(a: int, b: int, c: int, d: int) -> Fraction:
    return Fraction(a * d % (c * b), b * d)


def _nearest(a: int, b: int) -> int:
    return a // b + (2 * (a % b) + a // b % 2 > b)


def _reflected(formula: Callable[..., Any]) -> Callable[..., Any]:
    return lambda a, b, c, d: formula(c, d, a, b)


_OPERATORS: dict[str, Callable[..., Any]] = {
    "add": _sum,
    "sub": lambda a, b, c, d: _sum(a, b, -c, d),
    "mul": lambda a, b, c, d: Fraction(a * c, b * d),
    "truediv": lambda a, b, c, d: Fraction(a * d, b * c),
    "floordiv": lambda a, b, c, d: a * d // (b * c),
    "mod": _remainder,
}
_OTHERS: dict[str, Callable[..., Any]] = {
    "eq": lambda a, b, c, d: a * d == c * b,
    "lt": lambda a, b, c, d: a * d < c * b,
    "le": lambda a, b, c, d: a * d <= c * b,
    "gt": lambda a, b, c, d: a * d > c * b,
    "ge": lambda a, b, c, d: a * d >= c * b,
    "neg": lambda a, b: Fraction(-a, b),
    "abs": lambda a, b: Fraction(abs(a), b),
    "bool": lambda a, b: a != 0,
    "float": lambda a, b: a / b,
    "floor": lambda a, b: a // b,
    "ceil": lambda a, b: -(-a // b),
    "int": lambda a, b: select(a < 0, -(-a // b), a // b),
    "trunc": lambda a, b: select(a < 0, -(-a // b), a // b),
    "round": _nearest,
}

_Fraction.__new__ = staticmethod(_new)
_Fraction._numerator = property(lambda self: _lowest_terms(self)[0], _numerator_slot.__set__)
_Fraction._denominator = property(lambda self: _lowest_terms(self)[1], _denominator_slot.__set__)
for _name, _formula in (_OPERATORS | _OTHERS).items():
    _amend(f"__{_name}__", _formula)
for _name, _formula in _OPERATORS.items():
    _amend(f"__r{_name}__", _reflected(_formula))
