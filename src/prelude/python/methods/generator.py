"""Methods of generators."""

from __future__ import annotations

from _native import resume, take_returned, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_ENDED = object()


def _item_or_stop(self: Any, item: Any) -> Any:
    if item is not _ENDED:
        return item
    returned = take_returned(self)
    raise StopIteration() if returned is None else StopIteration(returned)


def send(self: Any, message: object, /) -> Any:
    return _item_or_stop(self, resume(self, message, False, _ENDED))


def __next__(self: Any, /) -> Any:
    return send(self, None)


def throw(self: Any, error: Any, value: Any = None, traceback: object = None, /) -> Any:
    if traceback is not None:
        unsupported("tracebacks are not modelled")
    if isinstance(error, type) and issubclass(error, BaseException):
        if isinstance(value, error):
            error = value
        elif isinstance(value, tuple):
            error = error(*value)
        else:
            error = error() if value is None else error(value)
    elif not isinstance(error, BaseException):
        raise TypeError("exceptions must be classes or instances deriving from BaseException")
    elif value is not None:
        raise TypeError("instance exception may not have a separate value")
    return _item_or_stop(self, resume(self, error, True, _ENDED))


def close(self: Any, /) -> None:
    try:
        item = resume(self, GeneratorExit(), True, _ENDED)
    except GeneratorExit:
        return
    if item is not _ENDED:
        raise RuntimeError("generator ignored GeneratorExit")
    take_returned(self)
