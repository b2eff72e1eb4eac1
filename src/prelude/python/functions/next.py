"""`next` of an iterator that runs Python code."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MISSING: Any = object()


def next(iterator: Any, default: Any = _MISSING, /) -> Any:
    advance = getattr(type(iterator), "__next__", None)
    if advance is None:
        raise TypeError(f"'{type(iterator).__name__}' object is not an iterator")
    if default is _MISSING:
        return advance(iterator)
    try:
        return advance(iterator)
    except StopIteration:
        return default
