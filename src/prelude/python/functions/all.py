"""`all` of an iterable that is no built-in sequence, or of items that need Python code."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def all(iterable: Iterable[object], /) -> bool:
    for item in iterable:  # noqa: SIM110
        if not item:
            return False
    return True
