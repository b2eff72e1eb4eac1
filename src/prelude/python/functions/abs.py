"""`abs` of something that is no built-in number."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def abs(number: Any, /) -> Any:
    kind = type(number)
    if not hasattr(kind, "__abs__"):
        raise TypeError(f"bad operand type for abs(): '{kind.__name__}'")
    return kind.__abs__(number)
