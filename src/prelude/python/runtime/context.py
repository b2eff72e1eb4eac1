"""The protocol of `with`."""

from __future__ import annotations

from _native import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class Traceback:
    """Stands for a traceback, of which it is only known that there is one."""

    def __getattr__(self, name: str) -> NoReturn:
        unsupported("a traceback is not modelled")


def exit_method(manager: Any) -> Any:
    """The bound `__exit__`, once it is clear that both methods exist."""
    kind = type(manager)
    if not hasattr(kind, "__enter__") or not hasattr(kind, "__exit__"):
        detail = " (missed __exit__ method)" if hasattr(kind, "__enter__") else ""
        raise TypeError(
            f"'{kind.__name__}' object does not support the context manager protocol{detail}"
        )
    return manager.__exit__


def enter(manager: Any) -> Any:
    return manager.__enter__()


def suppresses(leave: Any, error: BaseException) -> bool:
    return bool(leave(type(error), error, Traceback()))
