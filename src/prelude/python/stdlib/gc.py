"""The module `gc`. Only weak references and `__subclasses__` show that the collector has run."""

from __future__ import annotations

from _native import recall, remember, unknown
from runtime.finalizers import ignore_exception
from runtime.sequences import to_c_int

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DEBUG_STATS, DEBUG_COLLECTABLE, DEBUG_UNCOLLECTABLE, DEBUG_SAVEALL = 1, 2, 4, 32
DEBUG_LEAK = DEBUG_COLLECTABLE | DEBUG_UNCOLLECTABLE | DEBUG_SAVEALL

garbage: list[object] = []
callbacks = unknown("the callbacks of the collector are not modelled")

_is_enabled = True
_thresholds: Any = unknown("the default thresholds of the collector are not modelled")


def collect(generation: int = 2) -> Any:
    if not 0 <= to_c_int(generation) <= 2:
        raise ValueError("invalid generation")
    ignore_exception()  # such as the warning about a coroutine that was never awaited
    remember("gc.has_run", True)
    weak_references = recall("sys.modules").get("_weakref")
    if weak_references is not None:
        weak_references._collect()
    return unknown("how many objects the collector frees is not modelled")


def enable() -> None:
    global _is_enabled
    _is_enabled = True


def disable() -> None:
    global _is_enabled
    _is_enabled = False


def isenabled() -> bool:
    return _is_enabled


def get_threshold() -> Any:
    return _thresholds


def set_threshold(threshold0: int, threshold1: int = 10, threshold2: int = 10, /) -> None:
    global _thresholds
    _thresholds = (to_c_int(threshold0), to_c_int(threshold1), to_c_int(threshold2))


def get_debug() -> int:
    return 0


def unfreeze() -> None:
    pass
