"""`zip` with `strict`, or of iterables that are no built-in sequences."""

from __future__ import annotations

from _native import is_sequence, zip_sequences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def construct(*iterables: Any, strict: Any = False) -> Any:
    if not strict and all(is_sequence(each) for each in iterables):
        return zip_sequences(*iterables)
    from runtime.iterators import zip as zipped

    return zipped(iterables, bool(strict))
