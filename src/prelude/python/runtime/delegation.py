"""The protocol of `yield from`. A reply says whether the delegate is done, and what it gave."""

from __future__ import annotations

from _native import current_frame, frame_owner, handled_by_caller, resume, set_own, take_returned
from runtime.resuming import ENDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


async def _any_coroutine() -> None: ...


GENERATOR, COROUTINE = type(each for each in (None,)), type(_any_coroutine())
ITERABLE_COROUTINE = 0x100  # the flag that `types.coroutine` sets


def start(iterable: Any) -> Any:
    if type(iterable) is not COROUTINE:
        return iter(iterable)
    generator = frame_owner(current_frame(0))[1]
    if not generator.gi_code.co_flags & ITERABLE_COROUTINE:
        raise TypeError("cannot 'yield from' a coroutine object in a non-coroutine generator")
    return iterable


def send(delegate: Any, value: Any) -> tuple[bool, Any]:
    if type(delegate) is COROUTINE or type(delegate) is GENERATOR:
        item = resume(delegate, value, False, ENDED)
        return (True, take_returned(delegate)) if item is ENDED else (False, item)
    try:
        if value is None and hasattr(type(delegate), "__next__"):
            return False, next(delegate)
        return False, delegate.send(value)
    except StopIteration as stop:
        return True, stop.value


def throw(delegate: Any, error: BaseException) -> tuple[bool, Any] | None:
    """None if the error is to be raised in the delegating generator itself."""
    if isinstance(error, GeneratorExit):
        _close(delegate)
        return None
    if not hasattr(delegate, "throw"):
        return None
    try:
        return False, delegate.throw(error)
    except StopIteration as stop:
        return True, stop.value
    except BaseException as escaped:
        # It enters the delegating generator as if it were thrown there.
        handled = handled_by_caller()
        if handled is not None and handled is not escaped:
            set_own(escaped, "__everypath_context__", handled)
        raise


def _close(delegate: Any) -> None:
    try:
        close = getattr(delegate, "close", None)
    except BaseException:
        from runtime.finalizers import ignore_exception

        return ignore_exception()
    if close is not None:
        close()
