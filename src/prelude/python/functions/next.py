"""`next` with a default, of an instance of a class."""

from __future__ import annotations

from _native import special

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def next(iterator: Any, default: Any, /) -> Any:
    try:
        return special(iterator, "__next__")()
    except StopIteration:
        return default
