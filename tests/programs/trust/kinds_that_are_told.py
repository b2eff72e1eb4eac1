#: check shout_the_keys --timeout 0.5 => unknown
#: check share_unless_origin => bug ZeroDivisionError
#: check share_unless_magic => bug ZeroDivisionError
#: check share_unless_listed => bug ZeroDivisionError
#: check oldest_key => bug StopIteration
#: check first_value => bug StopIteration
#: check area_per_side => bug ZeroDivisionError
#: check share_unless_repeated --timeout 0.3 => unknown
#: check share_of_the_room --timeout 0.3 => unknown
#: check share_of_the_rest --timeout 0.3 => unknown
#: check size_of => proved
"""Kinds of input that are left out as a rule, and that this code can tell from the others."""

from collections import OrderedDict, deque
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Protocol, TextIO


def shout_the_keys(data: Any):
    if isinstance(data, dict):
        for key in data:
            return key.upper()


def share_unless_origin(point: Any):
    return 1 // (point != (0, 0))


def share_unless_magic(header: Any):
    return 1 // (header != b"PK")


def share_unless_listed(point: Any):
    return 1 // (point not in [(0, 0), None])


def oldest_key(table: Mapping[str, int]):
    return next(iter(table)) if isinstance(table, OrderedDict) else None


def first_value(names: Iterable[str]):
    return next(iter(names.values())) if isinstance(names, Mapping) else None


class Shape(Protocol):
    def area(self) -> int: ...


class Square:
    def __init__(self, side: int):
        self.side = side

    def area(self) -> int:
        return self.side * self.side


def area_per_side(shape: Shape):
    return shape.area() // shape.side if isinstance(shape, Square) else 0


def share_unless_repeated(moment: datetime):
    return 1 // (1 - moment.fold)


def share_of_the_room(recent: deque[int]):
    return 1 if recent.maxlen is None else 1 // recent.maxlen


def size_of(recent: deque[int]):
    return len(recent)


def share_of_the_rest(file: TextIO):
    return 1 // (1 - file.tell())
