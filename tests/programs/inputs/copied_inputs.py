#: check size_of_copy => unsupported
#: check area_of_copy => unsupported
#: check size => proved
"""Only its own class knows what a copy of an abstract input holds."""

import copy
from collections.abc import Collection
from typing import Protocol


class Shape(Protocol):
    def area(self) -> int: ...


def size_of_copy(items: Collection[int]) -> int:
    return len(copy.copy(items))


def area_of_copy(shape: Shape) -> int:
    return copy.copy(shape).area()


def size(items: Collection[int]) -> int:
    return len(items)
