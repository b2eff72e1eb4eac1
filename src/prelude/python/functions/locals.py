"""`locals`."""

from __future__ import annotations

from _native import current_frame
from methods.frame import local_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def locals() -> Any:
    return local_names(current_frame(0))
