"""`iter` with a sentinel."""

from __future__ import annotations

from runtime.iterators import callable_iterator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def iter(produce: Any, sentinel: Any, /) -> callable_iterator:
    if not callable(produce):
        raise TypeError("iter(v, w): v must be callable")
    return callable_iterator(produce, sentinel)
