"""A stable sort. Below 64 items it makes the very comparisons that CPython makes."""

from __future__ import annotations

from _native import sorted_natively, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SHORT = 64


def sort(items: list[Any], key: Callable[[Any], Any] | None, reverse: bool) -> None:
    """Sorts a list that no other code can see. If a comparison raises, it is left part sorted."""
    keys = items if key is None else [key(item) for item in items]
    if reverse:  # turning the list before and after keeps equal items in their order
        items.reverse()
        if key is not None:
            keys.reverse()
    try:
        done = sorted_natively(items, keys)
        if done is None:
            _sort_by_comparing(items, keys)
        else:
            items[:] = done
    finally:
        if reverse:
            items.reverse()


def _sort_by_comparing(items: list[Any], keys: list[Any]) -> None:
    pairs = list(zip(keys, items, strict=False))
    try:
        if len(pairs) < _SHORT:
            _insertion_sort(pairs)
        else:
            for key in keys:
                _require_total_order(key)
            pairs = _merge_sorted(pairs)
    finally:
        items[:] = [item for _, item in pairs]


def _require_total_order(key: Any) -> None:
    """Without one, the result would depend on how CPython merges its runs."""
    if isinstance(key, (set, frozenset)) or (isinstance(key, float) and key != key):
        unsupported("sorting many keys that have no total order is not modelled")
    if type(key) is tuple or type(key) is list:
        for part in key:
            _require_total_order(part)


def _insertion_sort(pairs: list[tuple[Any, Any]]) -> None:
    for end in range(_order_first_run(pairs), len(pairs)):
        low, high = 0, end
        while low < high:
            middle = (low + high) // 2
            if pairs[end][0] < pairs[middle][0]:
                high = middle
            else:
                low = middle + 1
        pairs.insert(low, pairs.pop(end))


def _order_first_run(pairs: list[tuple[Any, Any]]) -> int:
    """The length of the run at the start. One that strictly falls is turned around."""
    if len(pairs) < 2:
        return len(pairs)
    end = 2
    if pairs[1][0] < pairs[0][0]:
        while end < len(pairs) and pairs[end][0] < pairs[end - 1][0]:
            end += 1
        pairs[:end] = pairs[end - 1 :: -1]
    else:
        while end < len(pairs) and not pairs[end][0] < pairs[end - 1][0]:
            end += 1
    return end


def _merge_sorted(pairs: list[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    if len(pairs) < _SHORT:
        _insertion_sort(pairs)
        return pairs
    left = _merge_sorted(pairs[: len(pairs) // 2])
    right = _merge_sorted(pairs[len(pairs) // 2 :])
    merged = []
    at = 0
    for pair in left:
        while at < len(right) and right[at][0] < pair[0]:
            merged.append(right[at])
            at += 1
        merged.append(pair)
    return merged + right[at:]
