"""The `__del__` of a class, and the exceptions that CPython can only report.

The machine counts no references, so it never calls a `__del__` on time. At the end of a path it
tries `finalize` on each object that has died, and refuses the path if that changes anything.
"""

from __future__ import annotations

from _native import is_importing, recall, special, type_name, unsupported, watch, watched
from runtime.special import instantiate as instantiate_plainly

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Watcher:
    def __init__(self, instance: object) -> None:
        self.__everypath_weak__ = instance
        self.__everypath_finalized__ = type_name(instance)


def instantiate(cls: Any, /, *arguments: Any, **keywords: Any) -> Any:
    instance = instantiate_plainly(cls, *arguments, **keywords)
    if not is_importing():
        watch((*watched(), _Watcher(instance)))
    return instance


def finalize(instance: object) -> None:
    try:
        special(instance, "__del__")()
    except BaseException:
        ignore_exception()


def ignore_exception() -> None:
    """CPython hands it to `sys.unraisablehook`, whose default only prints it."""
    sys = recall("sys")
    if sys is not None and sys.unraisablehook is not sys.__unraisablehook__:
        unsupported("a call of sys.unraisablehook is not modelled")
