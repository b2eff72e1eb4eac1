"""`reversed` of something that is no built-in sequence."""

from __future__ import annotations

from _native import type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def reversed(sequence: Any, /) -> Any:
    kind = type(sequence)
    if hasattr(kind, "__reversed__"):
        if kind.__reversed__ is not None:
            return kind.__reversed__(sequence)
    elif hasattr(kind, "__getitem__"):
        from runtime.iterators import reversed as backwards

        return backwards(sequence)
    raise TypeError(f"'{type_name(sequence)}' object is not reversible")
