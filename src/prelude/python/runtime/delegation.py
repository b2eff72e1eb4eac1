"""The protocol of `yield from`. A reply says whether the delegate is done, and what it gave."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def start(iterable: Any) -> Any:
    return iter(iterable)


def send(delegate: Any, value: Any) -> tuple[bool, Any]:
    try:
        return False, next(delegate) if value is None else delegate.send(value)
    except StopIteration as stop:
        return True, stop.value


def throw(delegate: Any, error: BaseException) -> tuple[bool, Any] | None:
    """None if the error is to be raised in the delegating generator itself."""
    if isinstance(error, GeneratorExit):
        if hasattr(delegate, "close"):
            delegate.close()
        return None
    if not hasattr(delegate, "throw"):
        return None
    try:
        return False, delegate.throw(error)
    except StopIteration as stop:
        return True, stop.value
