"""An event loop has no sockets, and where it would wait for a timer its clock moves on at once."""

from __future__ import annotations

import selectors
import time
import weakref
from asyncio import futures, runners, tasks
from asyncio.base_events import BaseEventLoop
from asyncio.selector_events import BaseSelectorEventLoop

from _native import current_frame, rest_on, table_keys, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_Loop: Any = BaseSelectorEventLoop
_initialize = _Loop.__init__
_FOREVER = float("inf")
# Up to this many seconds, adding the loop's resolution to a time changes it.
_FINELY_TOLD = 2.0**20


class _Timers:
    """Stands for the selector of a loop that watches no file."""

    def __init__(self, loop: Any) -> None:
        self._loop = loop
        self.now = 0.0

    def select(self, timeout: float | None = None) -> list[Any]:
        if timeout == 0:
            return []
        due = _FOREVER if timeout is None else self._loop._scheduled[0].when()
        if due == _FOREVER:
            unsupported("an event loop that waits with no timer set is not modelled")
        time.sleep(timeout or 0)
        if due > _FINELY_TOLD:
            self._loop._clock_resolution = due * 2.0**-51
        self.now = due
        return []

    def close(self) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        unsupported("input and output through an event loop are not modelled")


class _Generators(weakref.WeakSet):  # type: ignore[type-arg]
    """Whether one that has finished is still alive makes no difference to its loop."""

    def __len__(self) -> int:
        references: Any = self.data  # type: ignore[attr-defined]
        held = [each.__everypath_weak__ for each in table_keys(references)]
        return super().__len__() if any([each and each.ag_frame for each in held]) else 0


def _initialize_without_sockets(self: Any, selector: selectors.BaseSelector | None = None) -> None:
    if selector is not None:
        unsupported("an event loop with a selector of its own is not modelled")
    self._timers = _Timers(self)
    _initialize(self, self._timers)
    self._asyncgens = _Generators()


def _time(self: Any) -> float:
    rest_on("an event loop's clock starts at 0, and moves only while all its tasks wait")
    return float(self._timers.now)


def _time_in_loop(self: Any) -> float:
    """The loop reads its clock in every round, which matters only if it has a timer."""
    is_idle_reading = not self._scheduled and current_frame(0).f_code.co_name == "_run_once"
    return 0.0 if is_idle_reading else _time(self)


def _do_nothing(self: Any) -> None:
    """No other thread or signal will have to wake the loop."""


_Loop.__init__ = _initialize_without_sockets
_Loop.time = _time_in_loop
_Loop._make_self_pipe = _Loop._close_self_pipe = _Loop._write_to_self = _do_nothing

# These only log what was never awaited or closed.
for _kind in (BaseEventLoop, futures.Future, tasks.Task):
    delattr(_kind, "__del__")


class _Tasks(dict):  # type: ignore[type-arg]
    """Holds its tasks firmly and in order. Only those that are not done are ever shown."""

    def add(self, task: Any) -> None:
        self[task] = None

    def discard(self, task: Any) -> None:
        self.pop(task, None)


setattr(tasks, "_all_tasks" if hasattr(tasks, "_all_tasks") else "_scheduled_tasks", _Tasks())


class _NoSignals:
    """Keeps `asyncio.run` from setting up a handler for a Ctrl-C that never comes."""

    SIGINT = 2
    default_int_handler = object()

    def getsignal(self, number: int) -> None:
        return None


setattr(runners, "signal", _NoSignals())  # noqa: B010
