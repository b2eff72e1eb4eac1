"""The numeric tower, for `isinstance` and annotations."""

from __future__ import annotations

from abc import ABCMeta

from _native import unsupported


class Number(metaclass=ABCMeta):
    __everypath_registry__: tuple[type, ...] = (int, float)

    def __init_subclass__(cls) -> None:
        if cls.__module__ != "numbers":
            unsupported("a subclass of the classes in numbers is not modelled")


class Complex(Number):
    __everypath_registry__: tuple[type, ...] = (int, float)


class Real(Complex):
    __everypath_registry__: tuple[type, ...] = (int, float)


class Rational(Real):
    __everypath_registry__: tuple[type, ...] = (int,)


class Integral(Rational):
    __everypath_registry__: tuple[type, ...] = (int,)
