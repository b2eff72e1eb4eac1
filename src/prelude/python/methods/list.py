"""The methods of `list`, where they run Python code."""

from __future__ import annotations

from _native import same_or_equal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def construct(iterable: Iterable[Any] = (), /) -> list[Any]:
    return [item for item in iterable]  # noqa: C416


def __init__(self: list[Any], iterable: Iterable[Any] = (), /) -> None:
    self.clear()
    self.extend(iterable)


def extend(self: list[Any], iterable: Iterable[Any], /) -> None:
    for item in iterable:
        self.append(item)


def remove(self: list[Any], wanted: object, /) -> None:
    for at, item in enumerate(self):
        if same_or_equal(item, wanted):
            del self[at : at + 1]
            return
    raise ValueError("list.remove(x): x not in list")


def sort(self: list[Any], /, *, key: Any = None, reverse: Any = False) -> None:
    from runtime.sequences import to_index
    from runtime.sorting import sort as sort_privately

    descending = to_index(reverse) != 0
    items = self.copy()
    self.clear()  # callbacks see an empty list
    try:
        sort_privately(items, key, descending)
        if self:
            raise ValueError("list modified during sort")
    finally:
        self[:] = items
