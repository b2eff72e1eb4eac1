from __future__ import annotations

from _native import int_digits
from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex


def bin(number: SupportsIndex, /) -> str:
    value = to_index(number)
    return "-" * (value < 0) + "0b" + int_digits(abs(value), 2)
