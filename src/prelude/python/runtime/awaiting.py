"""The protocols of `await` and `async for`."""

from __future__ import annotations

from _native import code_of, delegate_of, special, type_name
from runtime.delegation import COROUTINE, GENERATOR, ITERABLE_COROUTINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _is_coroutine(value: Any) -> bool:
    if type(value) is GENERATOR:
        return bool(code_of(value).co_flags & ITERABLE_COROUTINE)
    return type(value) is COROUTINE


def iterator_of(awaitable: Any) -> Any:
    if _is_coroutine(awaitable):
        return awaitable
    method = special(awaitable, "__await__")
    if method is None:
        raise TypeError(f"object {type_name(awaitable)} can't be used in 'await' expression")
    iterator = method()
    if _is_coroutine(iterator):
        raise TypeError("__await__() returned a coroutine")
    if special(iterator, "__next__") is None:
        raise TypeError(f"__await__() returned non-iterator of type '{type_name(iterator)}'")
    return iterator


def start(awaitable: Any) -> Any:
    if type(awaitable) is not COROUTINE:
        return iterator_of(awaitable)
    if delegate_of(awaitable) is not None:
        raise RuntimeError("coroutine is being awaited already")
    return awaitable


def iterate(iterable: Any) -> Any:
    method = special(iterable, "__aiter__")
    if method is None:
        name = type_name(iterable)
        raise TypeError(f"'async for' requires an object with __aiter__ method, got {name}")
    iterator = method()
    if special(iterator, "__anext__") is None:
        raise TypeError(
            "'async for' received an object from __aiter__ that does not implement __anext__: "
            + type_name(iterator)
        )
    return iterator


class _Started:
    """An awaitable whose `__await__` has been called."""

    def __init__(self, iterator: Any) -> None:
        self._iterator = iterator

    def __await__(self) -> Any:
        return self._iterator


def advance(iterator: Any) -> Any:
    awaitable = special(iterator, "__anext__")()
    if _is_coroutine(awaitable):
        return awaitable
    try:
        return _Started(iterator_of(awaitable))
    except BaseException as error:
        complaint = f"'async for' received an invalid object from __anext__: {type_name(awaitable)}"
        raise TypeError(complaint) from error


def is_end(error: BaseException) -> bool:
    return isinstance(error, StopAsyncIteration)
