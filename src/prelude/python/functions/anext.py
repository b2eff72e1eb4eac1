"""`anext`."""

from __future__ import annotations

from _native import special, type_name
from runtime.awaiting import iterator_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_NO_DEFAULT = object()


class anext_awaitable:
    __module__ = "builtins"
    __slots__ = ("_awaitable", "_default")
    __unmodelled__ = ()

    def __init__(self, awaitable: Any, default: object) -> None:
        self._awaitable = awaitable
        self._default = default

    def _forward(self, method: str, *arguments: Any) -> Any:
        iterator = iterator_of(self._awaitable)
        if special(iterator, "__next__") is None:
            iterator = iterator.__await__()
        try:
            return getattr(iterator, method)(*arguments)
        except StopAsyncIteration:
            raise StopIteration(self._default) from None

    def __await__(self) -> Any:
        return self

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return self._forward("__next__")

    def send(self, message: object, /) -> Any:
        return self._forward("send", message)

    def throw(self, /, *exception: Any) -> Any:
        return self._forward("throw", *exception)

    def close(self) -> Any:
        return self._forward("close")


def anext(iterator: Any, default: object = _NO_DEFAULT, /) -> Any:
    method = special(iterator, "__anext__")
    if method is None:
        raise TypeError(f"'{type_name(iterator)}' object is not an async iterator")
    return method() if default is _NO_DEFAULT else anext_awaitable(method(), default)
