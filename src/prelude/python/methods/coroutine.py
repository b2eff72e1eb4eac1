"""Methods and fields of coroutines."""

from __future__ import annotations

from _native import code_of, delegate_of, frame_of
from runtime.resuming import describe, send, shut, state_of, throw
from runtime.versions import CLOSE_GIVES_WHAT_IS_RETURNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


__all__ = ["send", "throw"]
__repr__ = describe


class coroutine_wrapper:
    __module__ = "builtins"
    __slots__ = ("_coroutine",)
    __unmodelled__ = ()

    def __init__(self, coroutine: Any) -> None:
        self._coroutine = coroutine

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return send(self._coroutine, None)

    def send(self, message: object, /) -> Any:
        return send(self._coroutine, message)

    def throw(self, /, *exception: Any) -> Any:
        return throw(self._coroutine, *exception)

    def close(self) -> Any:
        return close(self._coroutine)


def __await__(self: Any, /) -> Any:
    return coroutine_wrapper(self)


def close(self: Any, /) -> Any:
    returned = shut(self)
    return returned if CLOSE_GIVES_WHAT_IS_RETURNED else None


def cr_code(self: Any) -> Any:
    return code_of(self)


def cr_frame(self: Any) -> Any:
    return frame_of(self)


def cr_await(self: Any) -> Any:
    return delegate_of(self)


def cr_state(self: Any) -> str:
    return state_of(self, "CORO")
