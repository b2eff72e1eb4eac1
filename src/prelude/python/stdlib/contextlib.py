"""Context managers."""

from __future__ import annotations

from _native import special
from runtime.wrapping import disguise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ContextDecorator:
    __unmodelled__ = ()

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        def managed(*arguments: Any, **keywords: Any) -> Any:
            with self._recreate_cm():
                return func(*arguments, **keywords)

        return disguise(managed, func)


class _GeneratorContextManager(ContextDecorator):
    def __init__(self, function: Any, arguments: Any, keywords: Any) -> None:
        self.gen = function(*arguments, **keywords)
        self._call = (function, arguments, keywords)

    def _recreate_cm(self) -> Any:
        return _GeneratorContextManager(*self._call)

    def __enter__(self) -> Any:
        del self._call
        try:
            return next(self.gen)
        except StopIteration:
            raise RuntimeError("generator didn't yield") from None

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: object
    ) -> bool:
        if kind is None:
            for _ in self.gen:
                raise RuntimeError("generator didn't stop")
            return False
        if error is None:
            error = kind()
        try:
            self.gen.throw(error)
        except StopIteration as stop:
            return stop is not error
        except BaseException as raised:
            # A generator turns a `StopIteration` that passes through it into a `RuntimeError`.
            is_converted = isinstance(error, StopIteration) and isinstance(raised, RuntimeError)
            if raised is error or (is_converted and raised.__cause__ is error):
                return False
            raise
        raise RuntimeError("generator didn't stop after throw()")


def contextmanager(func: Any) -> Any:
    def start(*arguments: Any, **keywords: Any) -> Any:
        return _GeneratorContextManager(func, arguments, keywords)

    return disguise(start, func)


class nullcontext:
    def __init__(self, enter_result: object = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> object:
        return self.enter_result

    def __exit__(self, *details: object) -> None:
        pass


class closing:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *details: object) -> None:
        self.thing.close()


class suppress:
    def __init__(self, *exceptions: type) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: object
    ) -> bool:
        return kind is not None and issubclass(kind, self._exceptions)


class ExitStack:
    def __init__(self) -> None:
        self._exits: list[Any] = []

    def enter_context(self, cm: object) -> Any:
        enter, leave = special(cm, "__enter__"), special(cm, "__exit__")
        if enter is None or leave is None:
            raise TypeError(
                f"'{type(cm).__qualname__}' object does not support the context manager protocol"
            )
        result = enter()
        self._exits.append(leave)
        return result

    def push(self, exit: object) -> object:
        self._exits.append(special(exit, "__exit__") or exit)
        return exit

    def callback(self, callback: Any, /, *arguments: object, **keywords: object) -> Any:
        def leave(*details: object) -> None:
            callback(*arguments, **keywords)

        self._exits.append(leave)
        return callback

    def pop_all(self) -> ExitStack:
        heir = type(self)()
        heir._exits, self._exits = self._exits, []
        return heir

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __enter__(self) -> ExitStack:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: object
    ) -> bool:
        pending = error
        while self._exits:
            details = (None, None, None) if pending is None else (type(pending), pending, traceback)
            try:
                if self._exits.pop()(*details):
                    pending = None
            except BaseException as raised:
                pending, traceback = raised, raised.__traceback__
        if pending is not None and pending is not error:
            raise pending
        return error is not None and pending is None
