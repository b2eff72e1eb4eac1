"""The methods of `list`, where they run Python code."""

from __future__ import annotations

from _native import (
    checkpoint,
    has_changed_since,
    is_stand_in,
    may_hold_objects,
    overrides,
    payload,
    same_or_equal,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def ask_for_length(iterable: Any) -> None:
    """CPython does so to make room, which runs the program's code and may raise."""
    kind = type(iterable)
    if (overrides(kind, "__len__") or overrides(kind, "__length_hint__")) and not is_stand_in(kind):
        from runtime.special import length_hint

        length_hint(iterable, 0)


def construct(iterable: Iterable[Any] = (), /) -> list[Any]:
    ask_for_length(iterable)
    return [item for item in iterable]  # noqa: C416


def __init__(self: list[Any], iterable: Iterable[Any] = (), /) -> None:
    self.clear()
    self.extend(iterable)


def extend(self: list[Any], iterable: Iterable[Any], /) -> None:
    ask_for_length(iterable)
    is_itself = isinstance(iterable, list) and payload(iterable) is self
    for item in self.copy() if is_itself else iterable:
        self.append(item)


def remove(self: list[Any], wanted: object, /) -> None:
    for at, item in enumerate(self):
        if same_or_equal(item, wanted):
            del self[at : at + 1]
            return
    raise ValueError("list.remove(x): x not in list")


def sort(self: list[Any], /, *, key: Any = None, reverse: Any = False) -> None:
    from runtime.sequences import to_flag
    from runtime.sorting import sort as sort_privately

    descending = to_flag(reverse)
    items = self.copy()
    self.clear()  # callbacks see an empty list
    before = checkpoint() if key is not None or may_hold_objects(items) else None
    try:
        sort_privately(items, key, descending)
        if self:
            raise ValueError("list modified during sort")
        if before is not None and has_changed_since(before, self):
            unsupported("changing a list while it is sorted, and changing it back, is not modelled")
    finally:
        self[:] = items
