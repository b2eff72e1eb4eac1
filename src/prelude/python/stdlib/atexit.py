"""The module `atexit`. A function's path ends before the interpreter does, so nothing is due."""

from __future__ import annotations

from _native import current_frame, output_is_kept, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__everypath_complete__ = True

_callbacks: list[tuple[Any, tuple[Any, ...], dict[str, Any]]] = []


def register(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    if not callable(function):
        raise TypeError("the first argument must be callable")
    if output_is_kept() and current_frame(0).f_globals.get("__name__") == "__main__":
        unsupported("what a script prints at its exit is not modelled")
    _callbacks.append((function, arguments, keywords))
    return function


def unregister(function: Any, /) -> None:
    _callbacks[:] = [due for due in _callbacks if not (due[0] is function or due[0] == function)]


def _clear() -> None:
    _callbacks.clear()


def _ncallbacks() -> int:
    return len(_callbacks)


def _run_exitfuncs() -> None:
    for function, arguments, keywords in _callbacks[::-1]:
        try:
            function(*arguments, **keywords)
        except BaseException:
            unsupported("the report of an exception in an exit function is not modelled")
    _clear()
