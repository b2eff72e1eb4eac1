"""What `classmethod` and `staticmethod` share."""

from __future__ import annotations

from _native import is_unknown, set_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def __init__(self: Any, function: Any, /) -> None:
    set_own(self, "__func__", function)
    set_own(self, "__wrapped__", function)
    if is_unknown(function):
        return
    for name in ("__module__", "__name__", "__qualname__", "__doc__"):
        if hasattr(function, name):
            set_own(self, name, getattr(function, name))


def __isabstractmethod__(self: Any, /) -> bool:
    return bool(getattr(self.__func__, "__isabstractmethod__", False))


def __repr__(self: Any, /) -> str:
    kind = "classmethod" if isinstance(self, classmethod) else "staticmethod"
    return f"<{kind}({self.__func__!r})>"
