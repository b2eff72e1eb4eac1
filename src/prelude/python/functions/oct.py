from __future__ import annotations

from _native import int_digits, select
from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex


def oct(number: SupportsIndex, /) -> str:
    value = to_index(number)
    prefix: str = select(value < 0, "-0o", "0o")
    return prefix + int_digits(abs(value), 8)
