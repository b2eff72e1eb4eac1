"""Runs the coroutine or asynchronous generator that a function under analysis returns."""

from __future__ import annotations

from _native import import_module, recall, set_own, unsupported
from runtime.delegation import COROUTINE, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


async def _drain(generator: Any) -> list[object]:
    items: list[object] = []
    try:
        async for item in generator:
            items.append(item)
    except BaseException as error:
        set_own(error, "__everypath_yielded__", items)  # which `diff` compares
        raise
    return items


def _uses_asyncio() -> bool:
    """`sniffio` tells a library which event loop it runs in."""
    return "asyncio" in recall("sys.modules") or "sniffio" in recall("sys.modules")


def _run_alone(coroutine: Any) -> Any:
    """Without the cost of importing `asyncio`, for a program that has not."""
    try:
        is_done, result = send(coroutine, None)
        while not is_done and result is None:
            is_done, result = send(coroutine, None)
    finally:
        if _uses_asyncio():
            unsupported("importing asyncio only once a coroutine runs is not modelled")
    if not is_done:
        unsupported("an event loop other than asyncio's is not modelled")
    return result


def complete(awaitable: Any) -> Any:
    coroutine = awaitable if type(awaitable) is COROUTINE else _drain(awaitable)
    if not _uses_asyncio():
        return _run_alone(coroutine)
    asyncio = import_module("asyncio")
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    # The rest of `asyncio.run` only tidies up, which every path would pay for.
    return loop.run_until_complete(coroutine)
