"""What generators, coroutines and asynchronous generators share."""

from __future__ import annotations

from _native import phase_of, resume, take_returned, traceback_type, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


ENDED: Any = object()
FRESH, SUSPENDED, RUNNING, FINISHED = range(4)


def item_or_stop(self: Any, item: Any) -> Any:
    if item is not ENDED:
        return item
    returned = take_returned(self)
    raise StopIteration() if returned is None else StopIteration(returned)


def exception_to_throw(error: Any, value: Any = None, traceback: Any = None, /) -> Any:
    if traceback is not None and type(traceback) is not traceback_type():
        raise TypeError("throw() third argument must be a traceback object")
    if isinstance(error, type) and issubclass(error, BaseException):
        error = _instance_of(error, value)
    elif not isinstance(error, BaseException):
        raise TypeError(
            "exceptions must be classes or instances deriving from BaseException, "
            f"not {type_name(error)}"
        )
    elif value is not None:
        raise TypeError("instance exception may not have a separate value")
    if traceback is not None:
        error.__traceback__ = traceback
    return error


def _instance_of(kind: Any, value: Any) -> Any:
    """What making the exception raises is thrown in its place."""
    if isinstance(value, kind):
        return value
    try:
        made = (
            kind(*value) if isinstance(value, tuple) else kind() if value is None else kind(value)
        )
    except BaseException as failure:
        return failure
    if isinstance(made, BaseException):
        return made
    return TypeError(
        f"calling {kind!r} should have returned an instance of BaseException, not {type_name(made)}"
    )


def send(self: Any, message: object, /) -> Any:
    return item_or_stop(self, resume(self, message, False, ENDED))


def throw(self: Any, error: Any, value: Any = None, traceback: object = None, /) -> Any:
    error = exception_to_throw(error, value, traceback)
    return item_or_stop(self, resume(self, error, True, ENDED))


def shut(self: Any) -> Any:
    """Closes it, and gives what it returns on its way out."""
    if phase_of(self) == FINISHED:
        return None
    try:
        item = resume(self, GeneratorExit(), True, ENDED)
    except GeneratorExit:
        return None
    if item is not ENDED:
        raise RuntimeError(f"{type_name(self)} ignored GeneratorExit")
    return take_returned(self)


def state_of(self: Any, prefix: str) -> str:
    return f"{prefix}_{('CREATED', 'SUSPENDED', 'RUNNING', 'CLOSED')[phase_of(self)]}"


def describe(self: Any, /) -> str:
    return f"<{type_name(self)} object {self.__qualname__} at {id(self):#x}>"
