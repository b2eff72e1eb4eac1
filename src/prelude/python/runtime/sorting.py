"""A stable sort that makes the very comparisons that CPython makes."""

from __future__ import annotations

from _native import is_summarised, sorted_natively

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def sort(items: list[Any], key: Callable[[Any], Any] | None, reverse: bool) -> None:
    """Sorts a list that no other code can see. If a comparison raises, it is left part sorted."""
    keys = items if key is None else [key(item) for item in items]
    if reverse:  # turning the list before and after keeps equal items in their order
        items.reverse()
        if key is not None:
            keys.reverse()
    try:
        done = sorted_natively(items, keys)
        if done is not None:
            items[:] = done
        elif is_summarised(len(items)):
            from runtime.summaries import shuffle_by_comparing

            shuffle_by_comparing(items, keys)
        else:
            _sort_by_comparing(items, keys)
    finally:
        if reverse:
            items.reverse()


def _sort_by_comparing(items: list[Any], keys: list[Any]) -> None:
    from runtime.runs import SHORT, insert_each, order_run

    pairs = list(zip(keys, items, strict=False))
    try:
        if len(pairs) < SHORT:
            insert_each(pairs, 0, order_run(pairs, 0), len(pairs))
        else:
            _sort_long(pairs)
    finally:
        items[:] = [item for _, item in pairs]


def _sort_long(pairs: list[tuple[Any, Any]]) -> None:
    from runtime.merging import sort_by_runs

    sort_by_runs(pairs)
