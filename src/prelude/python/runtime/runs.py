"""The sorted stretches that a sort finds or makes, in pairs of a key and an item."""

from __future__ import annotations

from runtime.versions import FALLING_RUNS_MAY_BE_LEVEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SHORT = 64  # fewer items are sorted as one run


def insert_each(pairs: list[tuple[Any, Any]], start: int, done: int, stop: int) -> None:
    """Sorts `pairs[start:stop]`, which is sorted up to `done`."""
    for end in range(done, stop):
        low, high = start, end
        while low < high:
            middle = (low + high) // 2
            if pairs[end][0] < pairs[middle][0]:
                high = middle
            else:
                low = middle + 1
        pairs.insert(low, pairs.pop(end))


def order_run(pairs: list[tuple[Any, Any]], start: int) -> int:
    """Where the run from `start` ends. One that falls is turned around."""
    end = _end_of_rise(pairs, start + 1)
    if end >= len(pairs):
        return len(pairs)
    if FALLING_RUNS_MAY_BE_LEVEL:
        return _order_level_fall(pairs, start, end)
    if end == start + 1:
        end += 1
        while end < len(pairs) and pairs[end][0] < pairs[end - 1][0]:
            end += 1
        _turn(pairs, start, end)
    return end


def _end_of_rise(pairs: list[tuple[Any, Any]], end: int) -> int:
    while end < len(pairs) and not pairs[end][0] < pairs[end - 1][0]:
        end += 1
    return end


def _turn(pairs: list[tuple[Any, Any]], start: int, end: int) -> None:
    pairs[start:end] = pairs[start:end][::-1]


def _order_level_fall(pairs: list[tuple[Any, Any]], start: int, drop: int) -> int:
    """The key at `drop` is the first to fall. Equal keys are turned twice, to keep their order."""
    if drop > start + 1 and pairs[start][0] < pairs[drop - 1][0]:
        return drop
    _turn(pairs, start, drop)
    level, end = drop, drop + 1
    while end < len(pairs):
        if pairs[end][0] < pairs[end - 1][0]:
            _turn(pairs, level, end)
            level = end
        elif pairs[end - 1][0] < pairs[end][0]:
            break
        end += 1
    _turn(pairs, level, end)
    _turn(pairs, start, end)
    return _end_of_rise(pairs, end)
