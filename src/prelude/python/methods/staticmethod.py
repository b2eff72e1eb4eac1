"""Methods of `staticmethod`."""

from __future__ import annotations

from runtime.method_decorators import __init__, __isabstractmethod__, __repr__  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def __get__(self: Any, instance: object, owner: object = None, /) -> Any:
    return self.__func__


def __call__(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
    return self.__func__(*arguments, **keywords)
