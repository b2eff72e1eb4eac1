"""`globals`."""

from __future__ import annotations

from _native import current_frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def globals() -> Any:
    return current_frame(0).f_globals
