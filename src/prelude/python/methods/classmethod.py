"""Methods of `classmethod`."""

from __future__ import annotations

from _native import bind
from runtime.method_decorators import __init__, __isabstractmethod__, __repr__  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def __get__(self: Any, instance: object, owner: object = None, /) -> Any:
    return bind(self.__func__, type(instance) if owner is None else owner)
