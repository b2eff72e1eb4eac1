"""`min` with keywords, or of items that need Python code."""

from __future__ import annotations

from runtime.extremes import MISSING, extreme

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def min(*arguments: Any, key: Any = None, default: Any = MISSING) -> Any:
    return extreme("min", arguments, key, default)
