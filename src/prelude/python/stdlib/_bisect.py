"""Binary search in sorted sequences."""

from __future__ import annotations

from runtime.sequences import to_count
from runtime.versions import BISECT_ALWAYS_WANTS_A_SEQUENCE, SIGNS_ARE_CHECKED_AT_ONCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["bisect_left", "bisect_right", "insort_left", "insort_right"]


def _stretch(a: Any, lo: Any, hi: Any) -> tuple[int, int]:
    low = to_count(lo)
    high = -1 if hi is None or (low < 0 and SIGNS_ARE_CHECKED_AT_ONCE) else to_count(hi)
    if low < 0:
        raise ValueError("lo must be non-negative")
    if isinstance(a, dict) or (
        BISECT_ALWAYS_WANTS_A_SEQUENCE and not hasattr(type(a), "__getitem__")
    ):
        raise TypeError(f"{type(a).__name__} is not a sequence")
    return low, len(a) if high == -1 else high  # CPython's own mark for a missing `hi`


def bisect_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    low, high = _stretch(a, lo, hi)
    while low < high:
        middle = (low + high) // 2
        if (a[middle] if key is None else key(a[middle])) < x:
            low = middle + 1
        else:
            high = middle
    return low


def bisect_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    low, high = _stretch(a, lo, hi)
    while low < high:
        middle = (low + high) // 2
        if x < (a[middle] if key is None else key(a[middle])):
            high = middle
        else:
            low = middle + 1
    return low


def insort_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    at = bisect_left(a, x if key is None else key(x), lo, hi, key=key)
    a.insert(at, x)


def insort_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    at = bisect_right(a, x if key is None else key(x), lo, hi, key=key)
    a.insert(at, x)
