"""`round` with keywords, or of operands that are no built-in numbers."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def round(number: Any, ndigits: Any = None) -> Any:
    kind = type(number)
    if not hasattr(kind, "__round__"):
        raise TypeError(f"type {kind.__name__} doesn't define __round__ method")
    return kind.__round__(number) if ndigits is None else kind.__round__(number, ndigits)
