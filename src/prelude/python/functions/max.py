"""`max` with keywords, or of items that need Python code."""

from __future__ import annotations

from runtime.extremes import MISSING, extreme

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def max(*arguments: Any, key: Any = None, default: Any = MISSING) -> Any:
    return extreme("max", arguments, key, default)
