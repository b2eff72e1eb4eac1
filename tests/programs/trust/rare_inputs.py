#: check message_of => bug AttributeError
#: check through_a_helper => bug IndexError
#: check by_its_class => bug IndexError
#: check dispatched => bug IndexError
#: check any_member => bug KeyError
#: check first_letter => bug IndexError
#: check unfit_default => bug TypeError
#: check route => bug ZeroDivisionError
#: check closes --timeout 0.3 => unknown
#: check name_of_a_file --timeout 0.3 => unknown
"""Inputs that fit the annotation, and that only the code shows to be worth trying."""

import functools
import io
from collections.abc import Iterable, Sequence
from typing import Protocol


def message_of(value: object):
    return value.message if isinstance(value, KeyError) else ""


def _is_a(value, kind):
    return isinstance(value, kind)


def through_a_helper(value: object):
    return value[0] if _is_a(value, tuple) else None


def by_its_class(value: object):
    return value[0] if value.__class__ is tuple else None


@functools.singledispatch
def _head(value):
    return None


@_head.register
def _(value: tuple):
    return value[0]


def dispatched(value: object):
    return _head(value)


def any_member(numbers: Iterable[int]):
    return numbers.pop() if isinstance(numbers, set) else None


def first_letter(names: Sequence[str]):
    return names[0] if isinstance(names, str) else None


def unfit_default(limits: dict[str, int] = {"low": None}):
    return limits.get("low", 0) + 1


class Town:
    pass


def route(start: Town, end: Town):
    return 1 // {start: 1, end: 0}[start]


class Reader(Protocol):
    def read(self) -> str: ...


def closes(reader: Reader):
    assert not hasattr(reader, "close")


def name_of_a_file(file: io.TextIOWrapper):
    assert file.__class__ is None
