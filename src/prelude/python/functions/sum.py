"""`sum` of anything but the ints of a built-in sequence."""

from __future__ import annotations

from runtime.versions import SUM_IS_COMPENSATED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def sum(iterable: Iterable[Any], /, start: Any = 0) -> Any:
    if isinstance(start, str):
        raise TypeError("sum() can't sum strings [use ''.join(seq) instead]")
    if isinstance(start, bytes):
        raise TypeError("sum() can't sum bytes [use b''.join(seq) instead]")
    if type(start) is not int and isinstance(start, bytearray):
        raise TypeError("sum() can't sum bytearray [use b''.join(seq) instead]")
    if SUM_IS_COMPENSATED:
        from runtime.summation import compensated_sum

        return compensated_sum(iterable, start)
    total = start
    for item in iterable:
        total = total + item  # never in place: `start` may be a list
    return total
