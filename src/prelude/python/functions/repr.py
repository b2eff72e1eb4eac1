from __future__ import annotations

from runtime.printing import repr_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def repr(obj: Any, /) -> str:
    return repr_of(obj)
