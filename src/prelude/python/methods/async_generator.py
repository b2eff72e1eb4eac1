"""Methods and fields of asynchronous generators."""

from __future__ import annotations

from _native import (
    code_of,
    delegate_of,
    frame_of,
    phase_of,
    recall,
    resume,
    store_field,
    stored_field,
)
from runtime.resuming import ENDED, FINISHED, SUSPENDED, describe, exception_to_throw, state_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


__repr__ = describe

_NEW, _STARTED, _DONE = range(3)


class _Request:
    """An awaitable that runs the generator to its next `yield`."""

    __slots__ = ("_argument", "_generator", "_state")
    __unmodelled__ = ()

    def __init__(self, generator: Any, argument: Any) -> None:
        if not stored_field(generator, "has_called_hooks"):
            store_field(generator, "has_called_hooks", True)
            hooks = recall("asyncgen_hooks")
            if hooks is not None and hooks[0] is not None:
                hooks[0](generator)
        self._generator = generator
        self._argument = argument
        self._state = _NEW

    def __await__(self) -> Any:
        return self

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return self.send(None)

    def send(self, message: object, /) -> Any:
        raise NotImplementedError

    def close(self) -> None:
        self._state = _DONE

    def _begin(self, method: str) -> None:
        if self._generator.ag_running:
            self._state = _DONE
            raise RuntimeError(f"{method}asynchronous generator is already running")
        self._state = _STARTED
        store_field(self._generator, "ag_running", True)

    def _end(self) -> None:
        self._state = _DONE
        store_field(self._generator, "ag_running", False)

    def _run(self, message: Any, is_thrown: bool) -> Any:
        """Gives what an `await` in the generator passes up. A `yield` ends in `StopIteration`."""
        generator = self._generator
        try:
            item = resume(generator, message, is_thrown, ENDED)
        except BaseException as error:
            self._end()
            if isinstance(error, (StopAsyncIteration, GeneratorExit)):
                store_field(generator, "is_closed", True)
            raise
        if delegate_of(generator) is not None:
            return item
        self._end()
        if item is ENDED:
            store_field(generator, "is_closed", True)
            raise StopAsyncIteration
        raise StopIteration() if item is None else StopIteration(item)


class async_generator_asend(_Request):
    __module__ = "builtins"
    __slots__ = ()
    __unmodelled__ = ()

    def send(self, message: object, /) -> Any:
        self._refuse_reuse()
        if self._state == _NEW:
            self._begin("")
            message = self._argument if message is None else message
        return self._run(message, False)

    def throw(self, /, *exception: Any) -> Any:
        self._refuse_reuse()
        return self._run(exception_to_throw(*exception), True)

    def _refuse_reuse(self) -> None:
        if self._state == _DONE:
            raise RuntimeError("cannot reuse already awaited __anext__()/asend()")


class async_generator_athrow(_Request):
    """Its argument is None for `aclose`."""

    __module__ = "builtins"
    __slots__ = ()
    __unmodelled__ = ()

    def send(self, message: object, /) -> Any:
        self._refuse_reuse()
        generator, closes = self._generator, self._argument is None
        if phase_of(generator) == FINISHED:
            self._state = _DONE
            raise StopIteration
        if self._state == _STARTED:
            return self._deliver(message, False)
        if stored_field(generator, "is_closed") and not generator.ag_running:
            self._state = _DONE
            raise StopAsyncIteration
        if message is not None and not generator.ag_running:
            raise RuntimeError("can't send non-None value to a just-started coroutine")
        error = GeneratorExit() if closes else exception_to_throw(*self._argument)
        self._begin("aclose(): " if closes else "athrow(): ")
        if closes:
            store_field(generator, "is_closed", True)
        return self._deliver(error, True)

    def throw(self, /, *exception: Any) -> Any:
        self._refuse_reuse()
        return self._deliver(exception_to_throw(*exception), True)

    def _refuse_reuse(self) -> None:
        if self._state == _DONE:
            raise RuntimeError("cannot reuse already awaited aclose()/athrow()")

    def _deliver(self, message: Any, is_thrown: bool) -> Any:
        if self._argument is not None:
            return self._run(message, is_thrown)
        try:
            return self._run(message, is_thrown)
        except StopIteration:
            has_yielded = True
        except (StopAsyncIteration, GeneratorExit):
            has_yielded = False
        if has_yielded:
            raise RuntimeError("async generator ignored GeneratorExit")
        raise StopIteration


def __aiter__(self: Any, /) -> Any:
    return self


def __anext__(self: Any, /) -> Any:
    return async_generator_asend(self, None)


def asend(self: Any, message: object, /) -> Any:
    return async_generator_asend(self, message)


def athrow(self: Any, /, *exception: Any) -> Any:
    return async_generator_athrow(self, exception)


def aclose(self: Any, /) -> Any:
    return async_generator_athrow(self, None)


def ag_code(self: Any) -> Any:
    return code_of(self)


def ag_frame(self: Any) -> Any:
    return frame_of(self)


def ag_await(self: Any) -> Any:
    return delegate_of(self)


def ag_suspended(self: Any) -> bool:
    return phase_of(self) == SUSPENDED


def ag_state(self: Any) -> str:
    return state_of(self, "AGEN")
