from __future__ import annotations

from _native import int_digits, select
from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex


def bin(number: SupportsIndex, /) -> str:
    value = to_index(number)
    prefix: str = select(value < 0, "-0b", "0b")
    return prefix + int_digits(abs(value), 2)
