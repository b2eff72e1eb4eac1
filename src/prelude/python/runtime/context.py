"""The protocols of `with` and `async with`."""

from __future__ import annotations

from _native import special

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def exit_method(manager: Any, is_async: bool) -> Any:
    """The bound `__exit__` or `__aexit__`, once it is clear that both methods exist."""
    opening, closing = ("__aenter__", "__aexit__") if is_async else ("__enter__", "__exit__")
    can_enter, leave = special(manager, opening) is not None, special(manager, closing)
    if not can_enter or leave is None:
        protocol = "asynchronous context manager" if is_async else "context manager"
        detail = f" (missed {closing} method)" if can_enter else ""
        name = type(manager).__name__
        raise TypeError(f"'{name}' object does not support the {protocol} protocol{detail}")
    return leave


def enter(manager: Any, is_async: bool) -> Any:
    return special(manager, "__aenter__" if is_async else "__enter__")()


def exit_with(leave: Any, error: BaseException) -> Any:
    return leave(type(error), error, error.__traceback__)
