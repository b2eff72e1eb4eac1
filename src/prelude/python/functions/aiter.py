"""`aiter`."""

from __future__ import annotations

from _native import special, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def aiter(iterable: Any, /) -> Any:
    method = special(iterable, "__aiter__")
    if method is None:
        raise TypeError(f"'{type_name(iterable)}' object is not an async iterable")
    iterator = method()
    if special(iterator, "__anext__") is None:
        raise TypeError(f"aiter() returned not an async iterator of type '{type_name(iterator)}'")
    return iterator
