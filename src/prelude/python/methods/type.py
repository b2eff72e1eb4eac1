"""Methods of `type`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def construct(*arguments: Any, **keywords: Any) -> Any:
    if len(arguments) != 3:
        raise TypeError("type() takes 1 or 3 arguments")
    return type.__new__(type, *arguments, **keywords)


def __prepare__(metaclass: type, /, *arguments: object, **keywords: object) -> dict[str, Any]:
    return {}


def __init__(cls: type, /, *arguments: object, **keywords: object) -> None:
    if len(arguments) not in (1, 3):
        raise TypeError("type.__init__() takes 1 or 3 arguments")


def __repr__(cls: type, /) -> str:
    module = "" if cls.__module__ == "builtins" else cls.__module__ + "."
    return f"<class '{module}{cls.__qualname__}'>"


def mro(cls: type, /) -> list[type]:
    return list(cls.__mro__)
