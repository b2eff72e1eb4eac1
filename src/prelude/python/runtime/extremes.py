"""What `min` and `max` share."""

from __future__ import annotations

from _native import in_any_order, is_sequence, select

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MISSING: Any = object()


def extreme(name: str, arguments: tuple[Any, ...], key: Any, default: Any) -> Any:
    """`name` is "min" or "max". The first of several equal items wins."""
    if not arguments:
        raise TypeError(f"{name} expected at least 1 argument, got 0")
    if default is not MISSING and len(arguments) > 1:
        raise TypeError(f"Cannot specify a default for {name}() with multiple positional arguments")
    items = arguments if len(arguments) > 1 else arguments[0]
    if key is None:
        items = in_any_order(items)
    if key is None and default is not MISSING and is_sequence(items):
        return (min if name == "min" else max)(items) if items else default
    best = best_rank = MISSING
    for item in items:
        rank = item if key is None else key(item)
        if best is MISSING:
            best, best_rank = item, rank
            continue
        wins = rank < best_rank if name == "min" else rank > best_rank
        if type(item) is type(best) is type(rank) is type(best_rank) is int:
            best, best_rank = select(wins, item, best), select(wins, rank, best_rank)
        elif wins:
            best, best_rank = item, rank
    if best is not MISSING:
        return best
    if default is MISSING:
        raise ValueError(f"{name}() arg is an empty sequence")
    return default
