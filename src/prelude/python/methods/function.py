"""Methods of functions."""

from __future__ import annotations

from _native import bind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def __get__(self: Any, instance: object, owner: object = None, /) -> Any:
    return self if instance is None else bind(self, instance)
