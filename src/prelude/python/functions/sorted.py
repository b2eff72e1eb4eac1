"""`sorted` with keywords, or of items that must be compared one by one."""

from __future__ import annotations

from _native import in_any_order
from runtime.sequences import to_flag
from runtime.sorting import sort

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def sorted(iterable: Iterable[Any], /, *, key: Any = None, reverse: Any = False) -> list[Any]:
    items = list(in_any_order(iterable) if key is None else iterable)
    sort(items, key, to_flag(reverse))
    return items
