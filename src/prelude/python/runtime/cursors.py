"""What the iterators that are written in C++ tell of their progress."""

from __future__ import annotations

from _native import (
    copy_cursor,
    cursor_parts,
    cursor_remainder,
    move_cursor,
    owners_of_store,
    type_name,
    unsupported,
)
from runtime.sequences import to_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def length_hint(cursor: Any) -> int:
    left = cursor_remainder(cursor)
    if left is not None:
        return left
    try:
        return len(list(copy_cursor(cursor)))
    except RuntimeError:  # its table has changed size
        return 0


def _advanced(sequence: Any, position: int) -> Any:
    cursor = iter(sequence)
    move_cursor(cursor, position)
    return cursor


def _iterated(sequence: Any) -> Any:
    """A `bytearray` hands out the iterator of the list that holds its bytes."""
    for owner in owners_of_store(sequence) if type(sequence) is list else ():
        if type_name(owner) != "memoryview":
            return owner
    return sequence


def reduce(cursor: Any) -> Any:
    parts = cursor_parts(cursor)
    if parts is None:
        return iter, (list(copy_cursor(cursor)),)
    kind = type_name(cursor)
    position, *sources = parts
    if position is None:
        position = len(sources[0])
        if kind not in ("enumerate", "zip"):
            return iter, (sources[0][:0],)
    if kind == "zip":
        return zip, tuple([_advanced(source, position) for source in sources])
    if kind == "enumerate":
        return enumerate, (_advanced(sources[0], position), sources[1] + position)
    if len(sources) == 1:
        return iter, (_iterated(sources[0]),), position
    if kind == "range_iterator":
        return iter, (sources[0][::-1],), position
    return reversed, (sources[0],), sources[1] - position


def set_state(cursor: Any, state: Any) -> None:
    parts = cursor_parts(cursor)
    if parts is None or type_name(cursor) in ("enumerate", "zip"):
        unsupported("setting the state of this iterator is not modelled")
    position, *sources = parts
    index, size = to_count(state), len(sources[0])
    if position is None:
        return
    if len(sources) == 1 or type_name(cursor) == "range_iterator":
        move_cursor(cursor, max(0, min(index, size)))
    elif index <= sources[1] or sources[1] == size - 1:
        move_cursor(cursor, sources[1] - max(-1, min(index, sources[1])))
    else:
        unsupported("setting the state of this iterator is not modelled")
