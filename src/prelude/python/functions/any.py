"""`any` of an iterable that is no built-in sequence, or of items that need Python code."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def any(iterable: Iterable[object], /) -> bool:
    for item in iterable:  # noqa: SIM110
        if item:
            return True
    return False
