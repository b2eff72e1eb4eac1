"""`next` with a default, of an instance of a class."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def next(iterator: Any, default: Any, /) -> Any:
    try:
        return type(iterator).__next__(iterator)
    except StopIteration:
        return default
