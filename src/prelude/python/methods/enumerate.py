"""`enumerate` with keywords, or of an iterable that is no built-in sequence."""

from __future__ import annotations

from _native import enumerate_sequence, is_sequence
from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def construct(iterable: Iterable[Any], start: Any = 0) -> Any:
    first = to_index(start)
    if is_sequence(iterable):
        return enumerate_sequence(iterable, first)
    from runtime.iterators import enumerate as numbered

    return numbered(iterable, first)
