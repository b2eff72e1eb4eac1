"""Methods and fields of ImportError."""

from __future__ import annotations

from runtime.exception_fields import initialize, unset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_FIELDS = ("name", "path")
name = path = name_from = unset


def __init__(self: Any, /, *arguments: object, **keywords: object) -> None:
    initialize(self, "ImportError", _FIELDS, arguments, keywords)


def msg(self: Any, /) -> Any:
    return self.args[0] if len(self.args) == 1 else None


def __str__(self: Any, /) -> str:
    return self.msg if type(self.msg) is str else BaseException.__str__(self)


def __reduce__(self: Any, /) -> Any:
    state = {name: getattr(self, name) for name in _FIELDS if getattr(self, name) is not None}
    state = {**self.__dict__, **state}
    return (type(self), self.args, state) if state else (type(self), self.args)
